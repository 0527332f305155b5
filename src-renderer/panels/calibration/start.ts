import { useWorkspace } from '../../shell/project/store';
import { forgetCalibrating } from './store';

export default function start(): void {
  useWorkspace.subscribe((now, before) => now.root !== before.root && forgetCalibrating());
}
