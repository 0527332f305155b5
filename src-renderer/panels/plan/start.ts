import { useWorkspace } from '../../shell/project/store';
import { forgetPlan, markFault } from './planning';
import { setOptions } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.source !== before.source) markFault();
    if (now.root === before.root) return;
    forgetPlan();
    setOptions({ level: undefined });
  });
}
