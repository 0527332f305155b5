import { useWorkspace } from '../../shell/project/store';
import { forgetProfile } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root) forgetProfile();
  });
}
