import { hasSites } from '../../../panels/sites/store';
import { hasWorld } from '../../../run/store';
import type { Command } from '../../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../../shell/project/kinds';
import { toggleAllFolds, toggleAllSites, useTimeline } from './layout/store';

const commands: Omit<Command, 'menu'>[] = [
  {
    id: 'timeline.unfold',
    title: 'Timeline: Unfold Alibis',
    checked: () => useTimeline.getState().folds.byDefault === 'unfolded',
    run: toggleAllFolds,
  },
  {
    id: 'timeline.openSites',
    title: 'Timeline: Open All Sites',
    enabled: hasSites,
    checked: () => useTimeline.getState().lanes.areAllOpen,
    run: toggleAllSites,
  },
];

export default onlyFor<Command>(
  PLANNING,
  commands.map((command): Command => ({ menu: 'View', enabled: hasWorld, ...command })),
);
