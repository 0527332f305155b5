import { type Job, LimitError } from '../../engine/base/job';
import { heapShare, SHORT_SHARE } from '../../workers/runtime/memory';
import { printNote } from './output';
import { endIfOrphaned } from './small-heap';

const REPORT_EVERY_MS = 2000;
const FIRST_MEMORY_CHECK_MS = 200;
const MEMORY_CHECK_MS = 10;
const FULL_SHARE = 0.9;

/** A job that stops `seconds` after the process began or before memory runs out, and reports on standard error. */
export function timedJob(seconds = Number.POSITIVE_INFINITY): Job {
  let nextReport = REPORT_EVERY_MS;
  let nextCheck = FIRST_MEMORY_CHECK_MS;
  let share = 0;
  const usedShare = (): number => {
    if (performance.now() >= nextCheck) {
      nextCheck = performance.now() + MEMORY_CHECK_MS;
      share = heapShare();
      endIfOrphaned();
    }
    return share;
  };
  const requireMemory = (during = ''): void => {
    if (usedShare() > FULL_SHARE) throw new LimitError('size', `memory is running out${during}`);
  };
  return {
    shouldStop() {
      requireMemory();
      return performance.now() > seconds * 1000;
    },
    isShortOfMemory: () => usedShare() > SHORT_SHARE,
    report: ({ label }) => {
      requireMemory(` (${label})`);
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_EVERY_MS;
      printNote(label);
    },
  };
}
