import type { Job } from '../../base/job';
import type { Mode, Outcome } from '../../regions/region';
import type { Subject } from './subject';

/** The most readings of cost and levels that a run gives for charts. */
const READINGS = 60;

export interface Clocks {
  /** Milliseconds from any origin. It is read often. */
  now(): number;
  /** Milliseconds of processor time, which cost is then measured in. It is read seldom. */
  processorTime?(): number;
}

export interface Reading {
  /** World seconds. */
  time: number;
  /** The cost of a world second, since the reading before. */
  milliseconds: number;
  census: number[];
}

/** One timed run. */
export interface Trial {
  startMilliseconds: number;
  /** Without the start. Processor time beyond the elapsed time is the compiler's, on other threads, and is left out. */
  milliseconds: number;
  /** Of that time, the share that went into changing between levels, and into what was seen, where known. */
  overheadShare?: number;
  seenShare?: number;
  readings: Reading[];
  outcome: Outcome;
}

export interface TrialOptions extends Clocks {
  mode: Mode;
  seed: number;
  seconds: number;
  /** Is told the share of the run that is done. */
  job: Job;
}

/** The seconds, rounded up so that runs at any level last equally long. */
export function lengthOfRun({ grain }: Subject, seconds: number): number {
  return Number((Math.max(Math.ceil(seconds / grain - 1e-9), 1) * grain).toPrecision(12));
}

export function runTrial(
  subject: Subject,
  { mode, seed, seconds, job, now, processorTime = now }: TrialOptions,
): Trial {
  const began = processorTime();
  const run = subject.start({ mode, seed, now, job: { ...job, report: () => {} } });
  const startMilliseconds = processorTime() - began;
  const grains = Math.round(seconds / subject.grain);
  const count = Math.min(READINGS, grains);
  const readings: Reading[] = [];
  let [milliseconds, elapsed, reached] = [0, 0, 0];
  for (let index = 1; index <= count; index++) {
    job.report({ label: '', fraction: (index - 1) / count });
    const time = lengthOfRun(subject, Math.round((grains * index) / count) * subject.grain);
    const [costBefore, before] = [processorTime(), now()];
    run.advanceTo(time);
    elapsed += now() - before;
    const cost = processorTime() - costBefore;
    milliseconds += cost;
    readings.push({ time, milliseconds: cost / (time - reached), census: run.census() });
    reached = time;
  }
  const outcome = run.outcome();
  const shareOf = (part?: number): number | undefined => (part === undefined ? part : Math.min(part / elapsed || 0, 1));
  const [overheadShare, seenShare] = [outcome.overhead, run.seenMilliseconds?.()].map(shareOf);
  return {
    startMilliseconds,
    milliseconds: Math.min(milliseconds, elapsed),
    overheadShare,
    seenShare,
    readings,
    outcome,
  };
}
