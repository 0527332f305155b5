import { onEvent } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/workspace/store';
import { closeGraph } from './generating';
import { NO_FINDINGS, useGraph } from './store';
import { forgetWorker } from './worker-link';

export default function start(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.root !== before.root) closeGraph();
  });
  onEvent('jobs.workerLost', ({ area, reason }) => {
    if (area !== 'graph') return;
    forgetWorker();
    useGraph.setState({ ...NO_FINDINGS, fault: `The graph was lost: ${reason}.` });
  });
}
