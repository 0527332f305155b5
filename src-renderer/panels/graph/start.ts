import { onEvent } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { closeGraph } from './model/generating';
import { NO_FINDINGS, useGraph } from './model/store';
import { forgetWorker } from './model/worker-link';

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
