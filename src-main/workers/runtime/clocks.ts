import type { Clocks } from '../../engine/tools/compare/measuring/stopwatch';

const host: NodeJS.Process & { threadCpuUsage?(): NodeJS.CpuUsage } = process;

/** Other workers share the process, so costs are in this thread's own time where Node can tell it. */
export const WORKER_CLOCKS: Required<Clocks> = {
  now: () => performance.now(),
  processorTime() {
    const { user, system } = host.threadCpuUsage?.() ?? host.cpuUsage();
    return (user + system) / 1000;
  },
};
