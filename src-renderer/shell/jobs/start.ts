import { onEvent } from '../bridge/call';
import { toast } from '../ui/toast';

export default function start(): void {
  onEvent('jobs.workerLost', ({ area, reason }) => {
    toast(`The ${area} worker was replaced: ${reason}. Your files are not affected.`, { tone: 'warning' });
  });
}
