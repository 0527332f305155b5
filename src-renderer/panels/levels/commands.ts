import type { Command } from '../../shell/commands/registry';
import { showPanel } from '../../shell/frame/layout';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { hasProject } from '../../shell/project/store';
import { addLevel } from './add-level';
import { useLevels } from './store';

const shared = { menu: 'World', group: 'y-levels', enabled: hasProject } as const;

function showDifferences(): void {
  useLevels.setState({ page: 'Differences' });
  showPanel('levels');
}

export default onlyFor<Command>(PLANNING, [
  { ...shared, id: 'levels.addFiner', title: 'Add a Finer Level', run: () => addLevel('finer') },
  { ...shared, id: 'levels.addCoarser', title: 'Add a Coarser Level', run: () => addLevel('coarser') },
  { ...shared, id: 'levels.differences', title: 'Show Differences Between Levels', run: showDifferences },
]);
