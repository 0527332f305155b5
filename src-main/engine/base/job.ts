/** How a long computation meets the outside, since the engine has no clock and no threads. */
export interface Job {
  /** Polled every few milliseconds. True once the caller has cancelled or its time is up. */
  shouldStop(): boolean;
  /** May be called often; the host throttles it. */
  report(progress: Progress): void;
  /** Lets work that can name the cause give up before the host runs out of memory. */
  isShortOfMemory?(): boolean;
}

export interface Progress {
  /** What is going on, as `Searching: 12,000 states`. */
  label: string;
  /** From 0 to 1, where the end is known. */
  fraction?: number;
}

export const UNWATCHED: Job = { shouldStop: () => false, report: () => {} };

/** Thrown by work that has no useful partial result, when it is stopped or passes a size limit. */
export class LimitError extends Error {
  constructor(
    readonly limit: 'stopped' | 'size',
    message: string,
  ) {
    super(message);
    this.name = 'LimitError';
  }
}

/** A job that passes everything on to whichever one `current` gives. */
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
