import type { Episode } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import { OFF_MAP } from '../../regions/planning/maps/map-places';
import type { Trail } from './trail';

/** It stands for the person of an agent who is not in the crowd just now. */
export const NO_PERSON = -1;

/** A named agent on its site's crowd map, as plain data. An *area* is an index into the map's places, or `OFF_MAP`. */
export interface Walker {
  name: string;
  /** Where the facts put it, and that place's area. During a walk this is still the place that it has left. */
  place: string | undefined;
  area: number;
  /** The walk that its site waits for. `onward` is the area that its plan goes to straight after. */
  walk: { action: string; place: string; area: number; onward: number; since: number; isOver: boolean } | undefined;
  /** The area that its body is at or heads for. The body may be a turn or two ahead of the facts. */
  heading: number;
  isWalking: boolean;
  /** For so many more turns its body may go on ahead, before it turns back to where the facts put it. */
  lead: number;
  /** Its index in the crowd. It has one while it walks, and while it stands in the open near the view. */
  person: number;
  /** Where it stands at its place. */
  spot: Point;
  /** Radians from the x axis toward the y axis, in which it last walked. */
  facing: number;
  trail: Trail;
  promotion: Promotion | undefined;
}

/** What an agent keeps of having been an extra. */
export interface Promotion {
  /** How well the observer remembers it, from 0 to 1. */
  memory: number;
  /** The extra that it was. No newcomer takes that index until the agent has returned to the crowd. */
  extra: number;
  /** What it did as an extra, in world time. */
  past: Episode[];
}

export function newWalker(name: string): Walker {
  return {
    name,
    place: undefined,
    area: OFF_MAP,
    walk: undefined,
    heading: OFF_MAP,
    isWalking: false,
    lead: 0,
    person: NO_PERSON,
    spot: [0, 0],
    facing: 0,
    trail: [],
    promotion: undefined,
  };
}

export function copyOfWalker(walker: Walker): Walker {
  const { walk, trail, promotion } = walker;
  return { ...walker, walk: walk && { ...walk }, trail: trail.slice(), promotion: promotion && { ...promotion } };
}

/** Whether a promoted agent is still on the way that it took as an extra. */
export function isStillExtra({ person, promotion }: Walker): boolean {
  return person !== NO_PERSON && person === promotion?.extra;
}
