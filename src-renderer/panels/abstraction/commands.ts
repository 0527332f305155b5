import type { Command } from '../../shell/commands/registry';
import { showPanel } from '../../shell/frame/layout';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { summaryOf } from '../../shell/project/settings';
import { hasProject, useWorkspace } from '../../shell/project/store';
import { deriveLevels, proposeLevels, proposing, renewLevels } from './proposals';
import { verifying, verifyLevels } from './verdicts';

function deriving(work: () => Promise<unknown>): Pick<Command, 'menu' | 'enabled' | 'run'> {
  return {
    menu: 'Analyse',
    enabled: () => hasProject() && !proposing.isRunning,
    run: async () => {
      showPanel('abstraction');
      await work();
    },
  };
}

export default onlyFor<Command>(PLANNING, [
  { ...deriving(deriveLevels), id: 'abstraction.derive', title: 'Derive Levels' },
  { ...deriving(proposeLevels), id: 'abstraction.propose', title: 'Propose Coarser Levels' },
  {
    ...deriving(renewLevels),
    id: 'abstraction.renew',
    title: 'Renew Derived Levels',
    enabled: () => summaryOf(useWorkspace.getState()).hasDerived && !proposing.isRunning,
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
