import { type Job, UNWATCHED } from '../../../base/job';
import type { ProjectSource } from '../../../project/source/source';
import { type MeasureOptions, measureBelievability } from '../../compare/believability/measure';
import type { Clocks } from '../../compare/measuring/stopwatch';
import type { LevelProposal } from './proposal';

export interface TimeLimitOptions extends Clocks {
  job?: Job;
  /** The elapsed time that all of the work may take. */
  seconds?: number;
}

/** Shares one time limit out among the stages of deriving. */
export class TimeShare {
  private readonly began: number;
  private readonly deadline: number;
  private readonly job: Job;

  constructor(private readonly options: TimeLimitOptions) {
    const { now, job = UNWATCHED, seconds = Number.POSITIVE_INFINITY } = options;
    this.began = now();
    this.deadline = this.began + 1000 * seconds;
    this.job = job;
  }

  /** The caller has stopped it, or all of the time is up. */
  get isOver(): boolean {
    return this.job.shouldStop() || this.options.now() > this.deadline;
  }

  /** A stage that may take a share of the time that is left. Its progress is reported under `activity`. */
  stage(share: number, activity?: string): { job: Job; clock(): number; seconds: number } {
    const { now } = this.options;
    const { job, began, deadline } = this;
    const report: Job['report'] = ({ label }) =>
      job.report({
        label: activity ? `${activity} · ${label}` : label,
        fraction: Number.isFinite(deadline) ? Math.min((now() - began) / (deadline - began), 1) : undefined,
      });
    const shouldStop = (): boolean => this.isOver;
    return { job: { ...job, report, shouldStop }, clock: now, seconds: (share * Math.max(deadline - now(), 0)) / 1000 };
  }

  /** Measures a project in a share of the time that is left. */
  measure(
    source: ProjectSource,
    share: number,
    title: string,
    options: Pick<MeasureOptions, 'baseline' | 'persists'>,
  ): LevelProposal['believability'] {
    if (this.isOver) return { unmeasured: 'it was stopped, or the time ran out, before this was reached' };
    const { now, processorTime } = this.options;
    const { job, seconds } = this.stage(share, `Measuring ${title}`);
    return measureBelievability(source, { ...options, now, processorTime, job, milliseconds: 1000 * seconds });
  }
}
