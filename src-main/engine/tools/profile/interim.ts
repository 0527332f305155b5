import type { Job, Progress } from '../../base/job';

/** A result is made this often, in milliseconds. */
const INTERVAL = 400;

/** Reports progress, and now and then with it the result so far. Without a clock it reports only the progress. */
export class InterimReporter {
  /** The milliseconds that went into making results. */
  spent = 0;
  private dueAt: number;

  constructor(
    private readonly job: Job,
    private readonly now?: () => number,
  ) {
    this.dueAt = (now?.() ?? 0) + INTERVAL;
  }

  report(progress: Progress, result: () => unknown): void {
    const began = this.now?.() ?? 0;
    const interim = began < this.dueAt ? undefined : result();
    this.job.report({ ...progress, interim });
    if (interim === undefined) return;
    const ended = this.now?.() ?? 0;
    this.spent += ended - began;
    this.dueAt = ended + INTERVAL;
  }
}
