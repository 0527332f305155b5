import type { Command } from '../commands/registry';
import { onlyFor, PLANNING } from '../workspace/kinds';
import {
  acceptTurn,
  denyTurn,
  proposeTurn,
  replayHistory,
  SPEEDS,
  seek,
  setSpeed,
  stepBack,
  stepForward,
  togglePlay,
} from './playback';
import { pinLevel, restart } from './run';
import { hasWorld, useWorld } from './store';

const MOST_PINNABLE = 6;

function changeSpeed(step: 1 | -1): void {
  const { speed } = useWorld.getState();
  setSpeed(SPEEDS[SPEEDS.indexOf(speed) + step] ?? speed);
}

function hasProposal(): boolean {
  return useWorld.getState().proposal !== undefined;
}

const pins = Array.from({ length: MOST_PINNABLE }, (_, index) => index + 1).map((level) => ({
  id: `level.pin${level}`,
  title: `Hold at Level ${level}`,
  enabled: () => level <= (useWorld.getState().world?.levels.length ?? 0),
  checked: () => useWorld.getState().status?.pinnedLevel === level,
  run: () => pinLevel(level),
}));

const commands: Omit<Command, 'menu'>[] = [
  { id: 'playback.toggle', group: 'a-play', title: 'Play or Pause', shortcut: 'F5', run: togglePlay },
  { id: 'playback.stepForward', group: 'a-play', title: 'Step Forward', shortcut: 'F10', run: stepForward },
  { id: 'playback.stepBack', group: 'a-play', title: 'Step Back', shortcut: 'F9', run: stepBack },
  { id: 'playback.toStart', group: 'a-play', title: 'Go to the Start', run: () => seek(0) },
  { id: 'playback.toEnd', group: 'a-play', title: 'Go to the End', run: () => seek(Number.POSITIVE_INFINITY) },
  { id: 'playback.replay', group: 'a-play', title: 'Replay the History', run: replayHistory },
  { id: 'playback.faster', group: 'a-play', title: 'Faster', run: () => changeSpeed(1) },
  { id: 'playback.slower', group: 'a-play', title: 'Slower', run: () => changeSpeed(-1) },
  { id: 'playback.restart', group: 'a-play', title: 'Restart the Run', shortcut: 'Shift+F5', run: () => restart() },
  { id: 'turn.propose', group: 'b-turn', title: 'Propose a Turn', run: proposeTurn },
  { id: 'turn.accept', group: 'b-turn', title: 'Accept the Turn', enabled: hasProposal, run: acceptTurn },
  { id: 'turn.deny', group: 'b-turn', title: 'Deny the Turn', enabled: hasProposal, run: denyTurn },
  {
    id: 'level.follow',
    title: 'Let the Observer Decide the Level',
    checked: () => useWorld.getState().status?.pinnedLevel === undefined,
    run: () => pinLevel(undefined),
  },
  ...pins,
];

export default onlyFor<Command>(
  PLANNING,
  commands.map((command): Command => ({ menu: 'World', enabled: hasWorld, ...command })),
);
