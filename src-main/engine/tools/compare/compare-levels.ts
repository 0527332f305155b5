import { type Job, throwIfStopped } from '../../base/job';
import { differ, type Estimate, estimateOf, meanOf, relativeDifference } from '../../base/statistics';
import { roundedTime } from '../../project/clock';
import type { Project } from '../../project/project';
import type { GroundedProject } from '../../regions/planning/grounded/hierarchy/grounded-project';
import { openSimulation } from '../../regions/planning/open-simulation';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { readingOnPath } from '../../world/detail/observability';
import { untilStopped } from './until-stopped';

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
  /** Likewise with signs, so that errors can cancel; above 0 where the adaptive run counts less. */
  signedError: number | null;
  /** What `error` comes to between two halves of the finest level's runs, scaled to as many seeds. */
  noise: number | null;
  /** Set where it was stopped before the last seed. */
  stopped: boolean;
}

/** Runs a world until its clock reaches `seconds`. Gives the milliseconds that went into turns at the finest level. */
export function runFor(world: SiteSimulation, seconds: number, mode: Mode, now: () => number): number {
  const { levels, settings } = world.project;
  let finestTime = 0;
  if (mode !== 'adaptive') world.setLevel(mode);
  while (world.history.time < seconds) {
    throwIfStopped(world.job);
    if (mode === 'adaptive') world.observe(readingOnPath(settings.observer.path, world.history.time));
    // Nothing can change the level between two points of the path, where no rise can fail.
    const next = settings.observer.path.find(({ time }) => time > world.history.time)?.time ?? seconds;
    const began = now();
    if (world.knowsFinest) world.runTo(Math.min(next, seconds));
    else world.step();
    if (world.level === levels.length) finestTime += now() - began;
  }
  return finestTime;
}

/** Runs the same seeds at each level and under the observer's path, to see whether the world behaves alike. */
export function compareLevels(
  project: Project,
  { seconds: asked, firstSeed, seeds, now, job }: CompareOptions,
): Comparison {
  // A level stops only between its turns, and one that ran longer would count more.
  const longestTurn = Math.max(...project.levels.map(({ turnSeconds }) => turnSeconds));
  const seconds = roundedTime(Math.max(Math.ceil(roundedTime(asked / longestTurn)), 1) * longestTurn);
  const modes: Mode[] = [...project.levels.map(({ number }) => number), 'adaptive'];
  const names = Object.keys(project.settings.counters);
  const grounds = new Map<Project, GroundedProject>();
  const quiet = { ...job, report: () => {} };
  const run = (mode: Mode, seed: number): Run => {
    const began = now();
    const world = openSimulation(project, { seed, job: quiet, grounds });
    const finestTime = runFor(world, seconds, mode, now);
    return { time: now() - began, finestTime, failed: world.failure !== undefined, counters: world.counters() };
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

interface Run {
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
