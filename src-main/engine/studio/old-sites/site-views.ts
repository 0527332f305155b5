import { factsByText } from '../../regions/planning/site/site-state';
import type { Belongings } from './gateway';
import type { TravellerRun } from './travel';

/** Where a traveller is, as plain data. It has either `at` or `journey`. */
export interface Whereabouts {
  name: string;
  /** The site that it is at. */
  at?: string;
  /** Times are in world seconds. It enters with the first turn of its destination that ends at or after `arrives`. */
  journey?: { from: string; to: string; departs: number; arrives: number };
  /** Where it goes as soon as it can leave. */
  bound?: string;
  /** Why it could not come or go, where an alibi was lacking. */
  hindrance?: string;
}

export function whereaboutsOf({ traveller, site, journey, bound, hindrance }: TravellerRun): Whereabouts {
  return {
    name: traveller.name,
    ...(journey
      ? { journey: { from: journey.from.name, to: site.name, departs: journey.departs, arrives: journey.arrives } }
      : { at: site.name }),
    ...(bound && { bound: bound.name }),
    ...(hindrance && { hindrance: hindrance.reason }),
  };
}

/** Facts as `true`, and numbers, by their PDDL. */
export function belongingsByText(belongings: Belongings): Record<string, number | true> {
  return Object.fromEntries(factsByText(belongings));
}
