import type { Job } from '../../base/job';
import { differ, type Estimate, estimateOf, meanOf, relativeDifference } from '../../base/statistics';
import type { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import { World } from '../../world/world';
import { lengthOfRun, startOnPath } from './measuring/trial';
import { untilStopped } from './measuring/until-stopped';

/** A level to stay at, or to follow the observer's stored path. */
export type LevelMode = number | 'adaptive';

export interface CompareOptions {
  seconds: number;
  /** The seeds are this one and those after it. */
  firstSeed: number;
  seeds: number;
  /** Milliseconds, from any origin. */
  now(): number;
  job: Job;
}

export interface ModeResult {
  mode: LevelMode;
  /** The mean time of one run, alibis included. */
  milliseconds: number;
  /** The runs that ended coarser than the observer called for. */
  failures: number;
  /** By the comparison's counters; `null` where the level has no word for one. */
  counters: ((Estimate & { differs: boolean }) | null)[];
}

export interface Comparison {
  seconds: number;
  seeds: number;
  counters: string[];
  /** Each level, coarsest first, then the adaptive run. A counter `differs` from the finest level's beyond chance. */
  modes: ModeResult[];
  /** The finest level's time over the adaptive run's. */
  speedup: number;
  /** The share of the adaptive run's time that went into turns at the finest level. */
  efficiency: number;
  /** The mean relative difference of the adaptive run's counters from the finest level's; `null` without counters. */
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
  { seconds: asked, firstSeed, seeds, now, job }: CompareOptions,
): Comparison {
  const { project } = definition;
  const seconds = lengthOfRun(definition, asked);
  const modes: LevelMode[] = [...project.levels.map(({ number }) => number), 'adaptive'];
  const names = Object.keys(project.settings.counters);
  const quiet = { ...job, report: () => {} };
  const run = (mode: LevelMode, seed: number): MeasuredRun => {
    const began = now();
    const options = { seed, job: quiet, now };
    const world = mode === 'adaptive' ? startOnPath(definition, options) : new World(definition, options);
    if (mode !== 'adaptive') world.apply({ kind: 'pin', region: 0, level: mode });
    world.advanceTo(seconds);
    const time = now() - began;
    const failed = world.detail.all.some(({ levelSwitch }) => levelSwitch.hasFailed);
    return { time, finestTime: world.outcome().seenMilliseconds ?? 0, failed, counters: world.counters() };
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
  const errors = names.flatMap((_, index) => relativeError(adaptive[index], full[index]) ?? []);
  const noises = full.flatMap((estimate) => noiseOf(estimate) ?? []);
  return {
    seconds,
    seeds: bySeed.length,
    stopped: bySeed.length < seeds,
    counters: names,
    modes: modes.map((mode, index) => ({
      mode,
      milliseconds: times[index],
      failures: runs[index].filter(({ failed }) => failed).length,
      counters: estimates[index].map(
        (estimate, counter) => estimate && { ...estimate, differs: differ(estimate, full[counter]) },
      ),
    })),
    speedup: times[modes.length - 2] / times[modes.length - 1],
    efficiency: meanOf(runs[modes.length - 1].map(({ finestTime }) => finestTime)) / times[modes.length - 1],
    error: errors.length > 0 ? meanOf(errors.map(Math.abs)) : null,
    signedError: errors.length > 0 ? meanOf(errors) : null,
    noise: noises.length > 0 ? meanOf(noises) : null,
  };
}

interface MeasuredRun {
  time: number;
  finestTime: number;
  failed: boolean;
  counters: Map<string, number | null>;
}

function relativeError(estimate: Estimate | null, truth: Estimate | null): number | undefined {
  return estimate && truth ? relativeDifference(truth.mean, estimate.mean) : undefined;
}

function noiseOf(estimate: Estimate | null): number | undefined {
  if (!estimate || estimate.values.length < 2) return undefined;
  const [even, odd] = [0, 1].map((half) => meanOf(estimate.values.filter((_, index) => index % 2 === half)));
  return Math.abs(relativeDifference(even, odd)) / Math.SQRT2;
}
