import type { Command } from '../commands/registry';
import { showPanel } from '../frame/layout';
import { onlyFor, PLANNING } from '../workspace/kinds';
import { hasProject } from '../workspace/store';
import { proposeLevels, proposing } from './proposals';
import { verifying, verifyLevels } from './verdicts';

export default onlyFor<Command>(PLANNING, [
  {
    id: 'abstraction.propose',
    title: 'Propose Coarser Levels',
    menu: 'Analyse',
    enabled: () => hasProject() && !proposing.isRunning,
    run: () => {
      showPanel('abstraction');
      return proposeLevels();
    },
  },
  {
    id: 'abstraction.verify',
    title: 'Verify the Levels',
    menu: 'Analyse',
    enabled: () => hasProject() && !verifying.isRunning,
    run: () => {
      showPanel('verification');
      return verifyLevels();
    },
  },
]);
