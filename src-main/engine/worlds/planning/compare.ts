import { type Job, throwIfStopped } from '../../jobs/job';
import { readingOnPath } from '../../lod/observability';
import { roundedTime } from '../../project/clock';
import { countersOf } from './counters';
import type { GroundWorld } from './ground-world';
import { PlanningWorld } from './planning-world';

/** Student's t for a two-sided 95% interval, by degrees of freedom up to 10; past them it nears 1.96. */
const T_95 = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

/** A level to stay at, or to follow the observer's stored path. */
export type Mode = number | 'adaptive';

export interface CompareOptions {
  seconds: number;
  /** The seeds are this one and those after it. */
  firstSeed: number;
  seeds: number;
  /** Milliseconds, from any origin. */
  now(): number;
  job: Job;
}

export interface Estimate {
  mean: number;
  /** Half the width of its 95% confidence interval; `null` for a single run. */
  margin: number | null;
  values: number[];
}

export interface ModeResult {
  mode: Mode;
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
}

/** Runs a world until its clock reaches `seconds`. Gives the milliseconds that went into turns at the finest level. */
export function runFor(world: PlanningWorld, seconds: number, mode: Mode, now: () => number): number {
  const { levels, settings } = world.project;
  let finestTime = 0;
  if (mode !== 'adaptive') world.setLevel(mode);
  while (world.history.time < seconds) {
    throwIfStopped(world.job);
    if (mode === 'adaptive') world.observe(readingOnPath(settings.observer.path, world.history.time));
    const began = now();
    world.step();
    if (world.level === levels.length) finestTime += now() - began;
  }
  return finestTime;
}

/** Runs the same seeds at each level and under the observer's path, to see whether the world behaves alike. */
export function compareLevels(
  ground: GroundWorld,
  { seconds: asked, firstSeed, seeds, now, job }: CompareOptions,
): Comparison {
  // A level stops only between its turns, and one that ran longer would count more.
  const longestTurn = Math.max(...ground.project.levels.map(({ turnSeconds }) => turnSeconds));
  const seconds = roundedTime(Math.max(Math.ceil(roundedTime(asked / longestTurn)), 1) * longestTurn);
  const modes: Mode[] = [...ground.levels.map(({ number }) => number), 'adaptive'];
  const names = Object.keys(ground.project.settings.counters);
  const quiet = { ...job, report: () => {} };
  const run = (mode: Mode, seed: number): Run => {
    const began = now();
    const world = new PlanningWorld(ground, { seed, job: quiet });
    const finestTime = runFor(world, seconds, mode, now);
    return { time: now() - began, finestTime, failed: world.failure !== undefined, counters: countersOf(world) };
  };
  // The first run of each mode pays for compiling and for tables that later ones share.
  for (const mode of modes) run(mode, firstSeed);
  const runs = modes.map((): Run[] => []);
  for (let seed = 0; seed < seeds; seed++) {
    job.report({ label: `Seed ${seed + 1} of ${seeds}`, fraction: seed / seeds });
    for (const [index, mode] of modes.entries()) runs[index].push(run(mode, firstSeed + seed));
  }
  const estimates = runs.map((each) => names.map((name) => estimateOf(each.map(({ counters }) => counters.get(name)))));
  const [full, adaptive] = estimates.slice(-2);
  const times = runs.map((each) => meanOf(each.map(({ time }) => time)));
  const errors = names.flatMap((_, index) => relativeError(adaptive[index], full[index]) ?? []);
  return {
    seconds,
    seeds,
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
    error: errors.length > 0 ? meanOf(errors) : null,
  };
}

interface Run {
  time: number;
  finestTime: number;
  failed: boolean;
  counters: Map<string, number | null>;
}

function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function estimateOf(counts: (number | null | undefined)[]): Estimate | null {
  const values = counts.filter((count) => typeof count === 'number');
  if (values.length === 0) return null;
  const mean = meanOf(values);
  const freedom = values.length - 1;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / freedom;
  const margin =
    freedom > 0 ? (T_95.at(freedom - 1) ?? 1.96 + 2.6 / freedom) * Math.sqrt(variance / values.length) : null;
  return { mean, margin, values };
}

function differ(first: Estimate, second: Estimate | null): boolean {
  if (!second || first.margin === null || second.margin === null) return false;
  return Math.abs(first.mean - second.mean) > Math.hypot(first.margin, second.margin);
}

function relativeError(estimate: Estimate | null, truth: Estimate | null): number | undefined {
  if (!estimate || !truth) return undefined;
  return estimate.mean === truth.mean ? 0 : Math.abs(estimate.mean - truth.mean) / (truth.mean || estimate.mean);
}
