import type { Job } from '../../base/job';
import { differ, type Estimate, estimateOf, meanOf, relativeDifference } from '../../base/statistics';
import { meanDifference } from '../../regions/dissimilarity';
import type { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import type { Outcome } from '../../regions/region';
import { World } from '../../world/world';
import { type FailedAlibis, failedAlibisOf } from './failed-alibis';
import { type Clocks, Stopwatch } from './measuring/stopwatch';
import { lengthOfRun, startOnPath } from './measuring/trial';
import { untilStopped } from './measuring/until-stopped';

/** A level to stay at, or to follow the observer's stored path. */
export type LevelMode = number | 'adaptive';

export interface CompareOptions extends Clocks {
  seconds: number;
  /** The seeds are this one and those after it. */
  firstSeed: number;
  seeds: number;
  job: Job;
}

export interface ModeResult {
  mode: LevelMode;
  /** The mean processor time of one run, with its alibis and without its start. */
  milliseconds: number;
  /** The runs in which a rise found no alibi. */
  failures: number;
  /** By the comparison's counters; `null` where the level has no word for one. */
  counters: ((Estimate & { differs: boolean }) | null)[];
}

export interface Comparison extends FailedAlibis {
  seconds: number;
  seeds: number;
  counters: string[];
  /** Each level, coarsest first, then the adaptive run. A counter `differs` from the finest level's beyond chance. */
  modes: ModeResult[];
  /** The finest level's time over the adaptive run's. */
  speedup: number;
  /** The share of the adaptive run's time that went into turns at the finest level. */
  efficiency: number;
  /**
   * The mean relative difference of the adaptive run's counters from the finest level's. Counters that stay at 0 in
   * both are left out, and it is `null` if none remains.
   */
  error: number | null;
  /** Likewise with signs, so that errors can cancel; above 0 where the adaptive run counts less. */
  signedError: number | null;
  /** What `error` comes to between two halves of the finest level's runs, scaled to as many seeds. */
  noise: number | null;
  /** Set where it was stopped before the last seed. */
  stopped: boolean;
}

/** Runs the same seeds at each level and under the observer's path, to see whether the world behaves alike. */
export function compareLevels(
  definition: PlanningDefinition,
  { seconds: asked, firstSeed, seeds, now, processorTime, job }: CompareOptions,
): Comparison {
  const { project } = definition;
  const seconds = lengthOfRun(definition, asked);
  const modes: LevelMode[] = [...project.levels.map(({ number }) => number), 'adaptive'];
  const names = Object.keys(project.settings.counters);
  const quiet = { ...job, report: () => {} };
  const run = (mode: LevelMode, seed: number): MeasuredRun => {
    const options = { seed, job: quiet, now };
    const world = mode === 'adaptive' ? startOnPath(definition, options) : new World(definition, options);
    if (mode !== 'adaptive') world.apply({ kind: 'pin', region: 0, level: mode });
    const stopwatch = new Stopwatch({ now, processorTime });
    stopwatch.time(() => world.advanceTo(seconds));
    const [outcome, time] = [world.outcome(), stopwatch.milliseconds];
    // The world times its turns by the wall clock, so only their share of the run carries over.
    const finestTime = time * Math.min((outcome.seenMilliseconds ?? 0) / stopwatch.elapsed || 0, 1);
    return { seed, time, finestTime, outcome, counters: world.counters() };
  };
  // The first run of each mode pays for compiling and for tables that later ones share.
  for (const mode of modes) run(mode, firstSeed);
  const bySeed = untilStopped(seeds, (seed) => {
    job.report({ label: `Seed ${seed + 1} of ${seeds}`, fraction: seed / seeds });
    return modes.map((mode) => run(mode, firstSeed + seed));
  });
  const runs = modes.map((_, index) => bySeed.map((each) => each[index]));
  const estimates = runs.map((each) => names.map((name) => estimateOf(each.map(({ counters }) => counters.get(name)))));
  const [full, adaptive] = estimates.slice(-2);
  const times = runs.map((each) => meanOf(each.map(({ time }) => time)));
  const error = meanDifference(names.flatMap((_, index) => relativeError(adaptive[index], full[index]) ?? []));
  const noises = full.flatMap((estimate) => noiseOf(estimate) ?? []);
  return {
    seconds,
    seeds: bySeed.length,
    stopped: bySeed.length < seeds,
    counters: names,
    modes: modes.map((mode, index) => ({
      mode,
      milliseconds: times[index],
      failures: failedAlibisOf(runs[index]).failedRuns,
      counters: estimates[index].map(
        (estimate, counter) => estimate && { ...estimate, differs: differ(estimate, full[counter]) },
      ),
    })),
    speedup: times[modes.length - 2] / times[modes.length - 1],
    efficiency: meanOf(runs[modes.length - 1].map(({ finestTime }) => finestTime)) / times[modes.length - 1],
    error: error?.absolute ?? null,
    signedError: error?.signed ?? null,
    ...failedAlibisOf(runs.flat()),
    noise: noises.length > 0 ? meanOf(noises) : null,
  };
}

interface MeasuredRun {
  seed: number;
  time: number;
  finestTime: number;
  outcome: Outcome;
  counters: Map<string, number | null>;
}

function isEmpty({ values }: Estimate): boolean {
  return values.every((value) => value === 0);
}

function relativeError(estimate: Estimate | null, truth: Estimate | null): number | undefined {
  if (!estimate || !truth || (isEmpty(estimate) && isEmpty(truth))) return undefined;
  return relativeDifference(truth.mean, estimate.mean);
}

function noiseOf(estimate: Estimate | null): number | undefined {
  if (!estimate || estimate.values.length < 2 || isEmpty(estimate)) return undefined;
  const [even, odd] = [0, 1].map((half) => meanOf(estimate.values.filter((_, index) => index % 2 === half)));
  return Math.abs(relativeDifference(even, odd)) / Math.SQRT2;
}
