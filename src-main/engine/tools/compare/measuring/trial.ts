import type { Job } from '../../../base/job';
import type { WorldDefinition } from '../../../regions/definition';
import type { Mode, Outcome } from '../../../regions/region';
import { World, type WorldOptions } from '../../../world/world';
import { type Clocks, costOfWork } from './stopwatch';

/** The most readings of cost and levels that a run gives for charts. */
const READINGS = 60;

export interface CostSample {
  /** World seconds. */
  time: number;
  /** The cost of a world second, since the reading before. */
  milliseconds: number;
  census: number[];
}

/** One timed run. */
export interface Trial {
  seed: number;
  startMilliseconds: number;
  /** Processor time, without the start. */
  milliseconds: number;
  /** Of that time, the share that went into changing between levels, and into what was seen, where known. */
  overheadShare?: number;
  seenShare?: number;
  readings: CostSample[];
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
export function lengthOfRun({ longestStep: grain }: WorldDefinition, seconds: number): number {
  return Number((Math.max(Math.ceil(seconds / grain - 1e-9), 1) * grain).toPrecision(12));
}

/** Starts a run under the observer's stored path. Where the project has none, nobody watches. */
export function startOnPath(definition: WorldDefinition, options: WorldOptions): World {
  const world = new World(definition, options);
  world.apply({ kind: 'observe', observer: definition.path.isEmpty ? 'away' : 'path' });
  return world;
}

export function runTrial(
  definition: WorldDefinition,
  { mode, seed, seconds, job, now, processorTime = now }: TrialOptions,
): Trial {
  const began = processorTime();
  const world = startOnPath(definition, { mode, seed, now, job: { ...job, report: () => {} } });
  const startMilliseconds = processorTime() - began;
  const grains = Math.round(seconds / definition.longestStep);
  const count = Math.min(READINGS, grains);
  const readings: CostSample[] = [];
  let [milliseconds, elapsed, reached] = [0, 0, 0];
  for (let index = 1; index <= count; index++) {
    job.report({ label: '', fraction: (index - 1) / count });
    const time = lengthOfRun(definition, Math.round((grains * index) / count) * definition.longestStep);
    const [costBefore, before] = [processorTime(), now()];
    world.advanceTo(time);
    elapsed += now() - before;
    const cost = processorTime() - costBefore;
    milliseconds += cost;
    readings.push({ time, milliseconds: cost / (time - reached), census: world.census() });
    reached = time;
  }
  const outcome = world.outcome();
  const shareOf = (part?: number): number | undefined => (part === undefined ? part : Math.min(part / elapsed || 0, 1));
  const [overheadShare, seenShare] = [outcome.overhead, outcome.seenMilliseconds].map(shareOf);
  return {
    seed,
    startMilliseconds,
    milliseconds: costOfWork(milliseconds, elapsed),
    overheadShare,
    seenShare,
    readings,
    outcome,
  };
}
