import type { Command } from '../shell/commands/registry';
import { onlyFor, PLANNING } from '../shell/project/kinds';
import {
  acceptTurn,
  denyTurn,
  proposeTurn,
  replayHistory,
  seek,
  setSpeed,
  stepBack,
  stepForward,
  togglePlay,
} from './playback';
import { pinLevel, restart } from './run';
import { hasWorld, useWorld } from './store';
import { transportCommands } from './transport';

const MOST_PINNABLE = 6;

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
  ...transportCommands({
    togglePlay,
    stepForward,
    stepBack,
    seek,
    speed: () => useWorld.getState().speed,
    setSpeed,
    restart,
  }),
  { id: 'playback.replay', group: 'a-play', title: 'Replay the History', run: replayHistory },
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
