import type { Job } from '../../base/job';
import { differ, type Estimate, estimateOf, meanOf } from '../../base/statistics';
import type { WorldDefinition } from '../../regions/definition';
import type { Mode, Outcome } from '../../regions/region';
import { type FailedAlibis, failedAlibisOf } from './failed-alibis';
import { type ErrorMeasure, errorMeasures } from './measures';
import type { Clocks } from './measuring/stopwatch';
import { type CostSample, lengthOfRun, runTrial, type Trial } from './measuring/trial';
import { untilStopped } from './measuring/until-stopped';

/** A cheap run needs several goes, unmeasured, before its code is compiled. */
const MOST_WARM_UPS = 20;
const MOST_WARM_UP_MS = 2000;
/** What a run is taken to cost, for the progress bar. */
const WORK: Record<Mode, number> = { full: 4, adaptive: 1 };

export interface ModeOptions extends Clocks {
  seconds: number;
  seeds: number;
  /** The seeds are this one, by default the project's, and those after it. */
  firstSeed?: number;
  job: Job;
  /** Full runs by their seed. Comparisons whose full runs are the same can share it. */
  fullRuns?: Map<number, Trial>;
  /** Leaves out the warm-up, where only the error matters. */
  isUntimed?: boolean;
}

export interface ModeCost {
  /** Means over the seeds. The start of a run is no part of `milliseconds`. */
  milliseconds: number;
  startMilliseconds: number;
  readings: CostSample[];
}

/** Adaptive against full. All but the speed-up are shares, so 0.08 is 8%. */
export interface ModeComparison extends FailedAlibis {
  /** The full runs' time over the adaptive runs'. */
  speedup: number;
  /** The share of the adaptive runs' work that went into what was seen. */
  efficiency: number;
  /**
   * How far a seed's adaptive run is from its full run, on average, by the worst of the `measures`. In `signedError`,
   * errors can cancel. Both are `null` if the runs counted nothing.
   */
  error: number | null;
  signedError: number | null;
  /** Likewise between full runs of two seeds. */
  noise: number | null;
  signedNoise: number | null;
  /** Each way in which the runs were compared, worst first. */
  measures: ErrorMeasure[];
  /** Of the full runs' time: what was saved, and what went into changing between levels. */
  saved: number;
  overhead: number | null;
  /** Of all that was simulated, what was in view. */
  seen: number;
  seconds: number;
  seeds: number;
  /** Set where it was stopped before the last seed. */
  stopped: boolean;
  hasPath: boolean;
  levels: string[];
  full: ModeCost;
  adaptive: ModeCost;
  counters: { name: string; full: Estimate | null; adaptive: Estimate | null; differs: boolean }[];
}

/** Runs each seed at full detail and under the observer's stored path. Once stopped, it gives the seeds that ended. */
export function compareModes(definition: WorldDefinition, options: ModeOptions): ModeComparison {
  const { seeds, firstSeed = definition.settings.seed, job, fullRuns = new Map<number, Trial>() } = options;
  const seconds = lengthOfRun(definition, options.seconds);
  const work = (seeds + 1) * WORK.full + seeds * WORK.adaptive;
  let done = 0;
  const trial = (mode: Mode, index: number, label: string, share = WORK[mode]): Trial => {
    const report: Job['report'] = ({ fraction = 0 }) =>
      job.report({ label, fraction: (done + fraction * share) / work });
    const seed = firstSeed + index;
    const known = mode === 'full' ? fullRuns.get(seed) : undefined;
    const run = known ?? runTrial(definition, { ...options, mode, seed, seconds, job: { ...job, report } });
    if (mode === 'full') fullRuns.set(seed, run);
    done += share;
    return run;
  };
  // Its time does not count, so it also pays for compiling and for the tables that runs share.
  const spare = trial('full', seeds, 'A full run, for the noise');
  let left = options.isUntimed ? 0 : Math.min(spare.milliseconds, MOST_WARM_UP_MS);
  for (let goes = 0; left > 0 && goes < MOST_WARM_UPS; goes++) {
    const { milliseconds, startMilliseconds } = trial('adaptive', seeds + goes, 'Warming up', 0);
    left -= milliseconds + startMilliseconds;
  }
  // The modes take turns in going first, since the first pays for what both then find cached.
  const pairs = untilStopped(seeds, (index) => {
    const run = (mode: Mode): Trial => trial(mode, index, `Seed ${index + 1} of ${seeds}, ${mode}`);
    return index % 2 === 0 ? [run('adaptive'), run('full')].reverse() : [run('full'), run('adaptive')];
  });
  const [full, adaptive] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const chance = [...full, spare].map(({ outcome }) => outcome);
  const measures = errorMeasures(
    definition,
    pairs.map(([first, second]) => [first.outcome, second.outcome]),
    chance.slice(1).map((outcome, index) => [chance[index], outcome]),
  );
  const [hasPath, levels] = [!definition.path.isEmpty, definition.levelNames];
  const run = { seconds, seeds: pairs.length, stopped: pairs.length < seeds, hasPath, levels };
  return { ...figuresOf(full, adaptive, measures), ...run };
}

type Figures = Omit<ModeComparison, 'seconds' | 'seeds' | 'stopped' | 'hasPath' | 'levels'>;

function figuresOf(fullRuns: Trial[], runs: Trial[], measures: ErrorMeasure[]): Figures {
  const worst = measures.at(0);
  const [full, adaptive] = [fullRuns, runs].map(costOf);
  const speedup = full.milliseconds / adaptive.milliseconds;
  const meanShare = (shareOf: (run: Trial) => number | undefined): number | undefined =>
    estimateOf(runs.map(shareOf))?.mean;
  const seen = meanShare(({ outcome }) => outcome.seen / outcome.total) ?? 0;
  const overhead = meanShare(({ overheadShare }) => overheadShare);
  return {
    speedup,
    // What was seen is taken to cost what it does in the full run.
    efficiency: meanShare(({ seenShare }) => seenShare) ?? Math.min(seen * speedup, 1),
    error: worst?.error ?? null,
    signedError: worst?.signedError ?? null,
    noise: worst?.noise ?? null,
    signedNoise: worst?.signedNoise ?? null,
    measures,
    ...failedAlibisOf([...runs, ...fullRuns]),
    saved: 1 - 1 / speedup,
    overhead: overhead === undefined ? null : overhead / speedup,
    seen,
    full,
    adaptive,
    counters: countersOf(
      fullRuns.map(({ outcome }) => outcome),
      runs.map(({ outcome }) => outcome),
    ),
  };
}

function costOf(runs: Trial[]): ModeCost {
  const mean = (valueIn: (run: Trial) => number): number => meanOf(runs.map(valueIn));
  return {
    milliseconds: mean(({ milliseconds }) => milliseconds),
    startMilliseconds: mean(({ startMilliseconds }) => startMilliseconds),
    readings: runs[0].readings.map(({ time, census }, index) => ({
      time,
      milliseconds: mean(({ readings }) => readings[index].milliseconds),
      census: census.map((_, level) => mean(({ readings }) => readings[index].census[level])),
    })),
  };
}

function countersOf(fullRuns: Outcome[], runs: Outcome[]): ModeComparison['counters'] {
  const names = new Set([...fullRuns, ...runs].flatMap(({ counters }) => Object.keys(counters)));
  return [...names].map((name) => {
    const [full, adaptive] = [fullRuns, runs].map((each) => estimateOf(each.map(({ counters }) => counters[name])));
    return { name, full, adaptive, differs: adaptive !== null && differ(adaptive, full) };
  });
}
