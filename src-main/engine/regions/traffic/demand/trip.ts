import type { Lane, Link } from '../network/network';
import { alongLinks, type Router, type Way, type Wishes } from '../network/router';
import type { Spot } from '../network/spots';

export const MAX_TRIPS = 1_000_000;

/** Where a car is to drive. */
export interface Journey {
  from: Spot;
  to: Spot;
  /** Lanes to pass on the way: one of each list, in order. */
  via?: Lane[][];
  /** The whole route, if it is given. */
  links?: Link[];
  /** Whether the car comes to rest at its goal. Otherwise it drives off the map there. */
  stops: boolean;
}

/** A journey that the project asks for, and the world time at which it is due to start. */
export interface Trip {
  name?: string;
  depart: number;
  journey: Journey;
}

/** Finds the way of a journey. Where no lanes join the links of a given route, it takes the quickest way instead. */
export function wayOf(router: Router, { from, to, via = [], links }: Journey, wishes: Wishes = {}): Way | undefined {
  const mustLeave = via.length === 0 && (to.position ?? Infinity) < (from.position ?? 0);
  return (
    (links && alongLinks(links, wishes.taste ?? 0)) ??
    router.through([from.lanes, ...via, to.lanes], { ...wishes, mustLeave })
  );
}

/** Tells whether a car can make a journey. It searches only where the circuit does not settle that. */
export function isPossible(router: Router, journey: Journey): boolean {
  const { from, to, via } = journey;
  const isOnCircuit = !via && [from, to].every(({ lanes }) => lanes.some((lane) => lane.isOnCircuit));
  return isOnCircuit || wayOf(router, journey) !== undefined;
}
