/**
 * The caller's handle on a long computation. The engine has no clock and no threads, so it learns through a job when to
 * stop, and reports its progress to it.
 */
export interface Job {
  /** The engine calls this every few milliseconds. It returns true once the caller has cancelled or the time is up. */
  shouldStop(): boolean;
  /** Reports progress. It may be called often, because the host throttles it. */
  report(progress: Progress): void;
  /** Lets a computation give up, and name the cause, before the host runs out of memory. */
  isShortOfMemory?(): boolean;
  /** Runs the search for the finer steps of an action, and times it. Only the job of a profiled run has this. */
  timeSteps?<Result>(level: number, action: string, search: () => Result): Result;
}

export interface Progress {
  /** What is going on, such as `Searching: 12,000 states`. */
  label: string;
  /** The share that is done, from 0 to 1. It is absent if the end is not known. */
  fraction?: number;
  /** The result so far, from a call that says that it reports one. */
  interim?: unknown;
}

export const UNWATCHED: Job = { shouldStop: () => false, report: () => {} };

/** This is thrown when work that has no useful partial result is stopped or exceeds a size limit. */
export class LimitError extends Error {
  constructor(
    readonly limit: 'stopped' | 'size',
    message: string,
  ) {
    super(message);
    this.name = 'LimitError';
  }
}

/** Returns a job that forwards every call to whichever job `current` returns at that moment. */
export function relayedJob(current: () => Job): Job {
  return {
    shouldStop: () => current().shouldStop(),
    report: (progress) => current().report(progress),
    isShortOfMemory: () => current().isShortOfMemory?.() ?? false,
  };
}

export function throwIfStopped(job: Job): void {
  if (job.shouldStop()) throw new LimitError('stopped', 'stopped');
}
