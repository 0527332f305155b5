import type { BranchView } from '../../../src-main/engine/regions/planning/site/views';
import { askInTurn, deleteBranch } from '../../run/directing';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { pick } from '../../shell/commands/picker';
import { ask, showDialog } from '../../shell/ui/dialog';
import { showError } from '../../shell/ui/toast';
import { DifferenceDialog } from './difference-dialog';

export async function pickBranch(label: string, branches: BranchView[]): Promise<BranchView | undefined> {
  const choice = await pick(
    label,
    branches.map(({ id, name }) => ({ id: String(id), title: name })),
  );
  return branches.find(({ id }) => String(id) === choice);
}

export async function confirmDeletion({ id, name }: BranchView): Promise<void> {
  if (await ask(`Delete "${name}"?`, 'Its turns are lost, unless you have saved the run.', ['Delete']))
    await deleteBranch(id);
}

export async function compareWithShown(other: BranchView): Promise<void> {
  const { branches, branchId } = useWorld.getState();
  const shown = branches.find(({ id }) => id === branchId) ?? other;
  const difference = await askInTurn((options) =>
    call('world.compareBranches', { ids: [other.id, shown.id] }, options),
  ).catch(showError);
  if (difference)
    await showDialog((close) => (
      <DifferenceDialog names={[other.name, shown.name]} difference={difference} close={close} />
    ));
}
