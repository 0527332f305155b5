import type { Clocks } from '../../engine/tools/compare/measuring/stopwatch';

/** Costs are in this process's own time, so that a busy machine does not distort them. */
export const CLOCKS: Required<Clocks> = {
  now: () => performance.now(),
  processorTime() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
};
