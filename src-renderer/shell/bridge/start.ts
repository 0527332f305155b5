import { toast } from '../ui/toast';
import { onEvent } from './call';

export default function start(): void {
  onEvent('jobs.workerLost', ({ area, reason }) => {
    toast(`The ${area} worker was replaced: ${reason}. Your files are not affected.`, { tone: 'warning' });
  });
}
