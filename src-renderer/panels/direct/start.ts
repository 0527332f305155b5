import { useWorld, type WorldState } from '../../run/store';
import { showPanel } from '../../shell/frame/layout';
import { useDirect } from './store';

function showNotes({ branches, branchId }: WorldState): void {
  if (!branches.find(({ id }) => id === branchId)?.notes.length) return;
  useDirect.setState({ page: 'branches' });
  showPanel('direct');
}

export default function start(): void {
  useWorld.subscribe((now, before) => {
    if (now.runKey === before.runKey) return;
    if (now.site === before.site || now.branchId !== before.branchId) showNotes(now);
  });
}
