import { useWorkspace } from '../../shell/project/store';
import { forgetComparison } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root) forgetComparison();
  });
}
