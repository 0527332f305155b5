/** Which run is on show: restarts, branches and saved runs, for every kind of world. */
import type { Mode } from '../../src-main/engine/regions/region';
import type { BranchSummary } from '../../src-main/engine/studio/views';
import { call } from '../shell/bridge/call';
import { pick } from '../shell/commands/picker';
import { ask } from '../shell/ui/dialog';
import { exportFromWorker, pickTextFile } from '../shell/ui/file-dialogs';
import { errorText, toast } from '../shell/ui/toast';
import { PAUSED } from './playback';
import { inTurn, showNow } from './queue';
import { useWorld } from './store';

const RUN_FILES = [{ name: 'Saved runs', extensions: ['json'] }];

/** The seed and the mode stay as they are unless they are given. */
export function restart(seed?: number, mode?: Mode): Promise<void> {
  return inTurn((options) => call('world.restart', { seed, mode }, options), PAUSED);
}

/** Opens a branch from just after the selected turn, or else from where the playhead stands. */
export function branchHere(newSeed: boolean): Promise<void> {
  const { selectedTurnId: turnId } = useWorld.getState();
  return inTurn((options) => call('world.branch', { turnId, newSeed }, options), PAUSED);
}

export function switchBranch(id: number): Promise<void> {
  return inTurn((options) => call('world.switchBranch', { id }, options), PAUSED);
}

export async function pickBranch(label: string, branches: BranchSummary[]): Promise<BranchSummary | undefined> {
  const choice = await pick(
    label,
    branches.map(({ id, name }) => ({ id: String(id), title: name })),
  );
  return branches.find(({ id }) => String(id) === choice);
}

export function otherBranches(): BranchSummary[] {
  const { branches, branchId } = useWorld.getState();
  return branches.filter(({ id }) => id !== branchId);
}

export async function confirmDeletion({ id, name }: BranchSummary): Promise<void> {
  if (await ask(`Delete "${name}"?`, 'What happened in it is lost, unless you have saved the run.', ['Delete']))
    await inTurn((options) => call('world.deleteBranch', { id }, options));
}

export async function saveRun(): Promise<void> {
  const name = (useWorld.getState().run?.name ?? 'world').replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase();
  await exportFromWorker({ name: `${name}.run.json`, filters: RUN_FILES }, 'world.save', {});
}

export function openSavedRun(): Promise<void> {
  return openAsBranch(RUN_FILES);
}

export function openRecording(): Promise<void> {
  return openAsBranch([{ name: 'Recordings', extensions: ['json'] }]);
}

/** Opens a saved run or a game's recording. One that is refused leaves everything as it was. */
async function openAsBranch(filters: typeof RUN_FILES): Promise<void> {
  const file = await pickTextFile(filters);
  if (!file) return;
  await inTurn(async (options) => {
    await call('world.openSavedRun', { name: file.name, text: file.text }, options).catch((error: unknown) => {
      throw new Error(`${file.name} cannot be opened: ${errorText(error)}`);
    });
    await showNow(options);
    if (useWorld.getState().branches.at(-1)?.notes.length === 0)
      toast(`Opened ${file.name} as a branch.`, { tone: 'success' });
  });
}
