import { Refusal } from '../../base/refusal';
import { callFromText, callText } from '../../pddl/model';
import type { TravellerDefinition } from '../../project/project';
import { regionNamed } from '../../regions/find-region';
import type { Point } from '../../regions/observer';
import type { Belongings, Region } from '../../regions/region';
import type { SavedTraveller } from './saved-traveller';

export interface Journey {
  from: Region;
  departs: number;
  /** It enters with the first step of its destination that ends at or after this. In a car, that is the soonest. */
  arrives: number;
  /** Its car among the bodies of the roads, and where that stopped once it has. */
  car?: { id: number; parked?: { at: Point; heading: number } };
  /** The sites along the roads, ends included, and when it passes each. It enters only the last. */
  way: { site: Region; time: number }[];
}

/** A traveller in a run. It is at exactly one site, or on a journey to it. */
export interface TravellerState {
  traveller: TravellerDefinition;
  /** Its position among the project's travellers. */
  index: number;
  site: Region;
  journey?: Journey;
  /** When it entered its latest site. */
  since: number;
  /** Where it goes as soon as it can leave. */
  bound?: Region;
  /** The index of the stop of its route that it heads for next. */
  stop: number;
  /** On the road this is all that it carries. At a site it is what that site has no objects for. */
  pack: Belongings;
  /** Why it could not come or go, and the time from which it tries again. */
  hindrance?: { reason: string; until: number };
}

export function savedTraveller(state: TravellerState): SavedTraveller {
  const { traveller, site, journey, since, bound, stop, pack, hindrance } = state;
  return {
    name: traveller.name,
    site: site.name,
    journey: journey && {
      ...journey,
      from: journey.from.name,
      way: journey.way.map((passed) => ({ ...passed, site: passed.site.name })),
    },
    since,
    bound: bound?.name,
    stop,
    facts: pack.facts.map(callText),
    values: pack.values.map(({ fluent, value }) => [callText(fluent), value]),
    hindrance,
  };
}

/** Sites that the project no longer has are left out of a journey, but the traveller's own must still be there. */
export function restoredTraveller(
  traveller: TravellerDefinition,
  saved: SavedTraveller,
  regions: readonly Region[],
): Omit<TravellerState, 'index'> {
  const { name, journey, since, stop, bound, hindrance } = saved;
  const site = regionNamed(regions, saved.site);
  if (!site) throw new Refusal(`${name} is at or on the way to ${saved.site}, which the project no longer has`);
  return {
    traveller,
    site,
    since,
    stop,
    hindrance,
    bound: bound === undefined ? undefined : regionNamed(regions, bound),
    pack: {
      facts: saved.facts.map(callFromText),
      values: saved.values.map(([text, value]) => ({ fluent: callFromText(text), value })),
    },
    journey: journey && {
      ...journey,
      from: regionNamed(regions, journey.from) ?? site,
      way: journey.way.flatMap(({ site: passed, time }) => {
        const known = regionNamed(regions, passed);
        return known ? [{ site: known, time }] : [];
      }),
    },
  };
}
