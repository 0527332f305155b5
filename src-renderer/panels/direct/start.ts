import { switchBranch } from '../../run/run';
import { useWorld, type WorldState } from '../../run/store';
import { showPanel } from '../../shell/frame/layout';
import { toast } from '../../shell/ui/toast';
import { useDirect } from './store';

/** Tells where a directed run went when the world started again. */
function announceKept(now: WorldState, before: WorldState): void {
  const was = before.branches.find(({ id }) => id === before.branchId);
  const kept = now.branches.find(({ id }) => id === was?.id && id !== now.branchId);
  if (!kept || (kept.name === was?.name && !kept.isDormant)) return;
  toast(`The world started again. The run that you directed is kept as "${kept.name}".`, {
    action: { label: 'Go back to it', run: () => void switchBranch(kept.id) },
  });
}

function showNotes({ branches, branchId }: WorldState): void {
  if (!branches.find(({ id }) => id === branchId)?.notes.length) return;
  useDirect.setState({ page: 'branches' });
  showPanel('direct');
}

export default function start(): void {
  useWorld.subscribe((now, before) => {
    if (now.runKey === before.runKey) return;
    announceKept(now, before);
    if (now.site === before.site || now.branchId !== before.branchId) showNotes(now);
  });
}
