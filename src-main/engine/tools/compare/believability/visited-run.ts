import { Refusal } from '../../../base/refusal';
import { isClockFunction } from '../../../project/clock';
import type { Project } from '../../../project/project';
import type { Clocks } from '../measuring/stopwatch';
import { Stopwatch } from '../measuring/stopwatch';
import type { DrivenWorld } from './driven-world';
import { type Features, stateFeatures, storyFeatures } from './features';
import { arrivalTimes, type Visits } from './visits';

/** What an observer finds at one site on one arrival. */
export interface Sighting {
  state: Features;
  story: Features;
}

export interface VisitedRun {
  /** Turns and the alibis of arrivals. What the observer then asks is no part of it. */
  milliseconds: number;
  dearestArrival: number;
  /** Of all the stories that were asked for. */
  storyMilliseconds: number;
  /** By arrival, then by site. */
  sightings: Sighting[][];
  counters: Map<string, number | null>;
}

export interface VisitOptions extends Clocks {
  visits: Visits;
  /** Seeds how late the observer comes. The two runs of a pair share it, or their arrival times could tell them apart. */
  seed: number;
  /** The level that runs between the visits. */
  away: number;
}

/**
 * Runs a world under an observer who comes now and then, and once more at the end, so that all of it is explained and
 * counted. Throws a `Refusal` where an arrival finds no alibi.
 */
export function runVisited(world: DrivenWorld, project: Project, options: VisitOptions): VisitedRun {
  const { visits, seed, away } = options;
  const [run, stories] = [new Stopwatch(options), new Stopwatch(options)];
  const sightings: Sighting[][] = [];
  let dearestArrival = 0;

  const arriveAt = (time: number): void => {
    const arrival = new Stopwatch(options);
    run.time(() => {
      world.pin(away);
      world.advanceTo(time);
      arrival.time(() => world.pin(project.levels.length));
    });
    dearestArrival = Math.max(dearestArrival, arrival.milliseconds);
    if (world.failure) throw new Refusal(world.failure);
  };
  const look = (): Sighting[] =>
    project.geography.sites.map((_, site) => {
      const from = Math.max(world.time - visits.storySeconds, 0);
      const steps = stories.time(() => world.stepsAt(site, from));
      const facts = [...world.factsAt(site)].filter(
        ([text]) => !isClockFunction(text.slice(1, -1), project.settings.clock),
      );
      return { state: stateFeatures(facts, world.agentsAt(site)), story: storyFeatures(steps, from, world.time) };
    });

  for (const time of arrivalTimes(visits, seed)) {
    arriveAt(time);
    sightings.push(look());
    run.time(() => world.advanceTo(time + visits.stay));
  }
  arriveAt(visits.seconds);
  if (sightings.length === 0) sightings.push(look());
  return {
    milliseconds: run.milliseconds,
    dearestArrival,
    storyMilliseconds: stories.milliseconds,
    sightings,
    counters: world.counters(),
  };
}
