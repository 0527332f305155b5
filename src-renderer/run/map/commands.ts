import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, SPATIAL } from '../../shell/project/kinds';
import { restart } from '../run';
import { hasWorld } from '../store';
import { addPathPoint, chooseReading, startRecording, storePath, storeWalk } from './observer';
import { mapState, pathOf, readingOf, toggleFollowing } from './store';
import { toggleTool } from './tools';

const state = mapState;

async function pickTool(): Promise<void> {
  const tools = state().map?.layout.tools ?? [];
  const picked = await pick(
    'Take a tool',
    tools.map(({ id, label, hint }) => ({ id, title: label, detail: hint })),
  );
  const tool = tools.find(({ id }) => id === picked);
  if (tool) toggleTool(tool);
}

function followSelected(): void {
  const { selected } = state();
  if (selected !== undefined) toggleFollowing(selected);
}

const modes = (
  [
    ['adaptive', 'level.follow', 'Let the Observer Decide the Level'],
    ['full', 'level.full', 'Run in Full Detail'],
  ] as const
).map(([mode, id, title]) => ({
  id,
  title,
  checked: () => state().map?.mode === mode,
  run: () => restart(undefined, mode),
}));

const readings = (
  [
    ['path', 'path.replay', "Replay the Observer's Path"],
    ['away', 'path.away', 'Send the Observer Away'],
  ] as const
).map(([reading, id, title]) => ({
  id,
  title,
  checked: () => readingOf(state()) === reading,
  run: () => chooseReading(reading),
}));

const world: Omit<Command, 'menu'>[] = [
  ...modes,
  ...readings,
  { id: 'path.record', title: "Record the Observer's Path", run: startRecording },
  { id: 'path.stop', title: "Store This Run's Walk as the Observer's Path", run: storeWalk },
  { id: 'path.addPoint', title: 'Lead the Path on to Where the Observer Stands', run: addPathPoint },
  {
    id: 'path.clear',
    title: "Remove the Observer's Path",
    enabled: () => pathOf(state()).length > 0,
    run: () => storePath(undefined),
  },
  {
    id: 'body.follow',
    title: 'Follow the Selected Body',
    enabled: () => state().selected !== undefined,
    run: followSelected,
  },
  { id: 'body.tool', title: 'Take a Tool…', enabled: () => Boolean(state().map?.layout.tools.length), run: pickTool },
];

export default onlyFor<Command>(
  SPATIAL,
  world.map((command): Command => ({ menu: 'World', enabled: hasWorld, ...command })),
);
