import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { setFollowing, useTimeAxis, ZOOM_STEP, zoomBy, zoomToFit } from './time-axis';

const commands: Omit<Command, 'menu'>[] = [
  { id: 'timeline.zoomIn', title: 'Timeline: Zoom In', run: () => zoomBy(ZOOM_STEP) },
  { id: 'timeline.zoomOut', title: 'Timeline: Zoom Out', run: () => zoomBy(1 / ZOOM_STEP) },
  { id: 'timeline.fit', title: 'Timeline: Show the Whole History', run: zoomToFit },
  {
    id: 'timeline.follow',
    title: 'Timeline: Follow the Playhead',
    checked: () => useTimeAxis.getState().isFollowing,
    run: () => setFollowing(!useTimeAxis.getState().isFollowing),
  },
];

export default commands.map((command): Command => ({ menu: 'View', enabled: hasWorld, ...command }));
