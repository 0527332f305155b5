import { useWorkspace } from '../../shell/project/store';
import { forgetDesign } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root || now.kind !== before.kind) forgetDesign();
  });
}
