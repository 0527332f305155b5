import { useWorld } from '../../run/store';
import { clearAccounts } from './accounts-store';
import { clearAnswers } from './store';

export default function start(): void {
  useWorld.subscribe((now, before) => {
    if (now.runKey === before.runKey) return;
    clearAnswers();
    clearAccounts();
  });
}
