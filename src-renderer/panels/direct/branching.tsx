import type { BranchSummary } from '../../../src-main/engine/studio/views';
import { askInTurn } from '../../run/queue';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { showDialog } from '../../shell/ui/dialog';
import { showError } from '../../shell/ui/toast';
import { DifferenceDialog } from './difference-dialog';

export async function compareWithShown(other: BranchSummary): Promise<void> {
  const { branches, branchId } = useWorld.getState();
  const { root } = useWorkspace.getState();
  const shown = branches.find(({ id }) => id === branchId) ?? other;
  const difference = await askInTurn((options) =>
    call('world.compareBranches', { ids: [other.id, shown.id] }, options),
  ).catch(showError);
  if (difference && useWorkspace.getState().root === root)
    await showDialog((close) => (
      <DifferenceDialog names={[other.name, shown.name]} difference={difference} close={close} />
    ));
}
