import { useWorkspace } from '../../shell/workspace/store';
import { forgetComparison } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root) forgetComparison();
  });
}
