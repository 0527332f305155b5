import { throwIfStopped } from '../../base/job';
import type { Dissimilarity } from '../../regions/definition';
import { viewpointOnPath } from '../../regions/map/observer-path';
import type { Scenario, Simulation, StartOptions } from '../../regions/map/simulation';
import type { Outcome } from '../../regions/region';

/** One run under the observer's stored path. */
export interface Run {
  /** Goes on until its clock reaches the world time. */
  advanceTo(seconds: number): void;
  /** How many are at each level, coarsest first. */
  census(): number[];
  outcome(): Outcome;
  /** The milliseconds that went into what was seen, where the world can tell. */
  seenMilliseconds?(): number;
}

/** All that a comparison knows of a world, whatever its kind. */
export interface Subject {
  /** Coarsest first. */
  levels: string[];
  seed: number;
  hasPath: boolean;
  /** Runs are made to last a whole number of these world seconds. */
  grain: number;
  start(options: StartOptions): Run;
  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity;
}

/** Advances by one tick, seen from where the stored path has the observer. */
export function advanceOnPath({ settings }: Scenario, simulation: Simulation): void {
  simulation.advance(viewpointOnPath(settings.observer, simulation.time));
}

export function spatialSubject(scenario: Scenario): Subject {
  const { layout, settings, tickSeconds } = scenario;
  return {
    levels: layout.levels,
    seed: settings.seed,
    hasPath: settings.observer.path.length > 0,
    grain: tickSeconds,
    start(options) {
      const simulation = scenario.start(options);
      return {
        advanceTo(seconds) {
          while (simulation.time < seconds - tickSeconds / 2) {
            throwIfStopped(options.job);
            advanceOnPath(scenario, simulation);
          }
        },
        census: () => simulation.census(),
        outcome: () => simulation.outcome(),
      };
    },
    dissimilarity: (reference, other) => scenario.dissimilarity(reference, other),
  };
}
