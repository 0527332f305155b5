import type { BranchSummary } from '../../src-main/engine/studio/views';
import type { Command } from '../shell/commands/registry';
import { onlyFor, PLANNING } from '../shell/project/kinds';
import { pinLevel } from './directing';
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
import {
  branchHere,
  confirmDeletion,
  openSavedRun,
  otherBranches,
  pickBranch,
  restart,
  saveRun,
  switchBranch,
} from './run';
import { hasWorld, useWorld } from './store';

const MOST_PINNABLE = 6;

function changeSpeed(step: 1 | -1): Promise<void> {
  const { speed } = useWorld.getState();
  return setSpeed(SPEEDS[SPEEDS.indexOf(speed) + step] ?? speed);
}

function hasProposal(): boolean {
  return useWorld.getState().proposal !== undefined;
}

function mayPin(): boolean {
  return useWorld.getState().status?.hasCrowdMap === false;
}

/** A command that first asks which of some branches is meant. */
export function withBranch(
  label: string,
  among: () => BranchSummary[],
  act: (branch: BranchSummary) => unknown,
): Pick<Command, 'enabled' | 'run'> {
  return {
    enabled: () => among().length > 0,
    async run() {
      const branch = await pickBranch(label, among());
      if (branch) await act(branch);
    },
  };
}

const world = { menu: 'World', enabled: hasWorld } as const;
const playing = { ...world, group: 'a-play' };
const turn = { ...world, group: 'b-turn' };
const branch = { ...world, group: 'd-branch' };
const file = { menu: 'File', enabled: hasWorld } as const;

const ofEveryKind: Command[] = [
  { ...playing, id: 'playback.toggle', title: 'Play or Pause', shortcut: 'F5', run: togglePlay },
  { ...playing, id: 'playback.stepForward', title: 'Step Forward', shortcut: 'F10', run: stepForward },
  { ...playing, id: 'playback.stepBack', title: 'Step Back', shortcut: 'F9', run: stepBack },
  { ...playing, id: 'playback.toStart', title: 'Go to the Start', run: () => seek(0) },
  { ...playing, id: 'playback.toEnd', title: 'Go to the End', run: () => seek(Number.POSITIVE_INFINITY) },
  { ...playing, id: 'playback.faster', title: 'Faster', run: () => changeSpeed(1) },
  { ...playing, id: 'playback.slower', title: 'Slower', run: () => changeSpeed(-1) },
  { ...playing, id: 'playback.restart', title: 'Restart the Run', shortcut: 'Shift+F5', run: () => restart() },
  { ...branch, id: 'branch.new', title: 'Branch from Here', run: () => branchHere(false) },
  {
    ...branch,
    id: 'branch.switch',
    title: 'Switch to a Branch…',
    ...withBranch('Switch to a branch', otherBranches, ({ id }) => switchBranch(id)),
  },
  {
    ...branch,
    id: 'branch.delete',
    title: 'Delete a Branch…',
    ...withBranch('Delete a branch', () => useWorld.getState().branches.slice(1), confirmDeletion),
  },
  { ...file, id: 'run.open', title: 'Open a Saved Run…', run: openSavedRun },
  { ...file, id: 'run.save', title: 'Save the Run…', run: saveRun },
];

const pins = Array.from({ length: MOST_PINNABLE }, (_, index) => index + 1).map((level) => ({
  ...world,
  id: `level.pin${level}`,
  title: `Hold at Level ${level}`,
  enabled: () => mayPin() && level <= (useWorld.getState().world?.levels.length ?? 0),
  checked: () => useWorld.getState().status?.pinnedLevel === level,
  run: () => pinLevel(level),
}));

const ofSites = onlyFor<Command>(PLANNING, [
  { ...playing, id: 'playback.replay', title: 'Replay the History', run: replayHistory },
  { ...turn, id: 'turn.propose', title: 'Propose a Turn', run: proposeTurn },
  { ...turn, id: 'turn.accept', title: 'Accept the Turn', enabled: hasProposal, run: acceptTurn },
  { ...turn, id: 'turn.deny', title: 'Deny the Turn', enabled: hasProposal, run: denyTurn },
  {
    ...world,
    id: 'level.follow',
    title: 'Let the Observer Decide the Level',
    checked: () => useWorld.getState().status?.pinnedLevel === undefined,
    run: () => pinLevel(undefined),
  },
  ...pins,
]);

export default [...ofEveryKind, ...ofSites];
