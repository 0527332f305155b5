import type { BranchView } from '../../../src-main/engine/regions/planning/site/views';
import { branchHere } from '../../run/directing';
import { switchBranch } from '../../run/run';
import { hasWorld, useWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { compareWithShown, confirmDeletion, pickBranch } from './branching';
import { openSavedRun, saveRun } from './saved-runs';
import { showPage } from './store';
import { startTape, stopTape, tapeMode } from './tape';

function otherBranches(): BranchView[] {
  const { branches, branchId } = useWorld.getState();
  return branches.filter(({ id }) => id !== branchId);
}

function withBranch(
  label: string,
  among: () => BranchView[],
  act: (branch: BranchView) => unknown,
): Pick<Command, 'enabled' | 'run'> {
  return {
    enabled: () => among().length > 0,
    async run() {
      const branch = await pickBranch(label, among());
      if (branch) await act(branch);
    },
  };
}

const direct = { menu: 'World', group: 'c-direct', enabled: hasWorld } as const;
const branch = { ...direct, group: 'd-branch' };
const path = { ...direct, group: 'observer', enabled: () => hasWorld() && tapeMode() !== 'recording' };
const file = { menu: 'File', group: 'run', enabled: hasWorld } as const;

export default onlyFor<Command>(PLANNING, [
  { ...direct, id: 'direct.force', title: 'Force or Deny an Action…', run: () => showPage('act') },
  { ...direct, id: 'direct.set', title: 'Set a Fact or Number…', run: () => showPage('change', 'set') },
  { ...direct, id: 'direct.reveal', title: 'Reveal a Fact…', run: () => showPage('change', 'reveal') },
  { ...direct, id: 'direct.spawn', title: 'Spawn an Agent…', run: () => showPage('change', 'spawn') },
  { ...direct, id: 'direct.retire', title: 'Retire an Agent…', run: () => showPage('change', 'retire') },
  { ...direct, id: 'direct.pauseWhen', title: 'Pause When…', run: () => showPage('pause') },
  { ...branch, id: 'branch.new', title: 'Branch from Here', run: () => branchHere(false) },
  {
    ...branch,
    id: 'branch.switch',
    title: 'Switch to a Branch…',
    ...withBranch('Switch to a branch', otherBranches, ({ id }) => switchBranch(id)),
  },
  {
    ...branch,
    id: 'branch.compare',
    title: 'Compare with a Branch…',
    ...withBranch('Compare with a branch', otherBranches, compareWithShown),
  },
  {
    ...branch,
    id: 'branch.delete',
    title: 'Delete a Branch…',
    ...withBranch('Delete a branch', () => useWorld.getState().branches.slice(1), confirmDeletion),
  },
  { ...path, id: 'path.record', title: "Record the Observer's Path", run: () => startTape('recording') },
  { ...path, id: 'path.replay', title: "Replay the Observer's Path", run: () => startTape('replaying') },
  {
    ...path,
    id: 'path.stop',
    title: 'Stop Recording or Replaying the Path',
    enabled: () => tapeMode() !== undefined,
    run: () => stopTape(),
  },
  { ...file, id: 'run.open', title: 'Open a Saved Run…', run: openSavedRun },
  { ...file, id: 'run.save', title: 'Save the Run…', run: saveRun },
]);
