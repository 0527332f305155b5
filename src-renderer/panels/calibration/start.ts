import { useWorkspace } from '../../shell/workspace/store';
import { forgetCalibrating } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => now.root !== before.root && forgetCalibrating());
}
