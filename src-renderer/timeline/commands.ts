import type { Command } from '../commands/registry';
import { hasSites } from '../sites/store';
import { onlyFor, PLANNING } from '../workspace/kinds';
import { hasWorld } from '../world/store';
import { setFollowing, toggleAllFolds, toggleAllSites, useTimeline, zoomBy, zoomToFit } from './store';

const commands: Omit<Command, 'menu'>[] = [
  { id: 'timeline.zoomIn', title: 'Timeline: Zoom In', run: () => zoomBy(1.5) },
  { id: 'timeline.zoomOut', title: 'Timeline: Zoom Out', run: () => zoomBy(1 / 1.5) },
  { id: 'timeline.fit', title: 'Timeline: Show the Whole History', run: zoomToFit },
  {
    id: 'timeline.follow',
    title: 'Timeline: Follow the Playhead',
    checked: () => useTimeline.getState().isFollowing,
    run: () => setFollowing(!useTimeline.getState().isFollowing),
  },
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
