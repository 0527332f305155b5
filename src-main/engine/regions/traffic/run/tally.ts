import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Dissimilarity } from '../../definition';
import type { Outcome } from '../../region';
import type { CarRoute } from '../city/routes';
import { STEP } from '../town/driving';

/** A bin of the travel times is 2 to this power steps wide. The last takes all that are longer. */
const BIN_SHIFT = 6;
const BINS = 1024;
/** The most times that are kept for each route. Later ones are dropped. */
export const MAX_WAYPOINT_TIMES = 10_000;

/** What is counted during a run. A journey lasts from entering one junction to entering the next. */
export class TrafficTally {
  /** How many turns the proxy took, and how many the accurate model. */
  readonly turns: Float64Array;
  private readonly journeys: Float64Array;
  /** The steps of all journeys, and those of them that were lost to other cars. */
  private readonly steps: Float64Array;
  /** For each route, the seconds at which its car entered each waypoint. */
  private readonly waypointTimes: number[][];

  constructor(
    private readonly routes: readonly CarRoute[],
    saved?: SnapshotOf<TrafficTally>,
  ) {
    this.turns = saved?.turns.slice() ?? new Float64Array(2);
    this.journeys = saved?.journeys.slice() ?? new Float64Array(BINS);
    this.steps = saved?.steps.slice() ?? new Float64Array(2);
    this.waypointTimes = routes.map((_, route) => saved?.waypointTimes[route].slice() ?? []);
  }

  snapshot() {
    const { turns, journeys, steps, waypointTimes } = this;
    return { turns, journeys, steps, waypointTimes };
  }

  countJourney(steps: number, lost: number): void {
    this.journeys[Math.min(steps >> BIN_SHIFT, BINS - 1)]++;
    this.steps[0] += steps;
    this.steps[1] += lost;
  }

  countRouteTurn(route: number, turnsTaken: number, step: number): void {
    const { turns, waypoints } = this.routes[route];
    const times = this.waypointTimes[route];
    if (times.length < MAX_WAYPOINT_TIMES && waypoints.includes(turnsTaken % turns.length)) times.push(step * STEP);
  }

  /** Returns the counts. A mean over no values is left out. */
  results(): Pick<Outcome, 'counters' | 'samples'> {
    const journeys = sumOf(this.journeys);
    const counters: Outcome['counters'] = { 'junctions crossed': sumOf(this.turns), 'proxy events': this.turns[0] };
    const samples: Outcome['samples'] = { 'travel times': this.journeys.slice() };
    if (journeys > 0) {
      counters['mean travel time'] = (this.steps[0] * STEP) / journeys;
      counters['mean wait'] = (Math.max(this.steps[1], 0) * STEP) / journeys;
    }
    for (const [route, { name, waypoints }] of this.routes.entries()) {
      const times = this.waypointTimes[route];
      const rounds = Math.floor((times.length - 1) / waypoints.length);
      samples[`waypoints of ${name}`] = Float64Array.from(times);
      if (rounds > 0) counters[`mean round of ${name}`] = (times[rounds * waypoints.length] - times[0]) / rounds;
    }
    return { counters, samples };
  }
}

function sumOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** How far the travel times differ, rank by rank, as a share of the reference's mean. */
export function travelTimeError(reference: Outcome, other: Outcome): Dissimilarity | undefined {
  const [first, second] = [reference, other].map(({ samples }) => samples['travel times']);
  const [firstCount, secondCount] = [sumOf(first), sumOf(second)];
  if (firstCount + secondCount === 0) return undefined;
  if (firstCount === 0 || secondCount === 0) return { absolute: 1, signed: Math.sign(firstCount - secondCount) };
  let [mean, surplus, signed, absolute] = [0, 0, 0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    mean += ((bin + 0.5) * first[bin]) / firstCount;
    surplus += first[bin] / firstCount - second[bin] / secondCount;
    signed += surplus;
    absolute += Math.abs(surplus);
  }
  return { absolute: absolute / mean, signed: signed / mean };
}
