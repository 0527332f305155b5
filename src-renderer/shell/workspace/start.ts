import { call, onEvent } from '../bridge/call';
import { summaryOf } from '../project/settings';
import { dirtyFiles, useWorkspace } from '../project/store';
import { showError } from '../ui/toast';
import { refreshFromDisk } from './disk';
import { keepAllWork } from './keeping';

export default function start(): void {
  const refresh = (): void => void refreshFromDisk().catch(showError);
  onEvent('workspace.touched', refresh);
  // Network drives and very large folders send no events.
  window.addEventListener('focus', refresh);
  onEvent('app.closing', async () => call('app.finishClosing', { unkept: await keepAllWork() }));
  useWorkspace.subscribe((state) => {
    const name = summaryOf(state).name ?? state.folderName;
    const title = name ? `${dirtyFiles().length > 0 ? '● ' : ''}${name} – Alibi Studio` : 'Alibi Studio';
    if (document.title !== title) document.title = title;
  });
}
