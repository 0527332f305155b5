import type { Mind } from '../minds/mind';

export const AGGREGATE = 1;
export const SHARED_MIND = 2;

/**
 * People of one group who are simulated as one. Without bodies, one person alone counts as an aggregate too.
 * Its arrays and its mind are never changed, so a shallow copy is a full one.
 */
export interface Aggregate {
  /** The people in it. They all follow the route of the first one. */
  readonly members: readonly number[];
  readonly size: number;
  readonly group: number;
  x: number;
  y: number;
  /** The distance to its furthest member, in metres. */
  radius: number;
  /** Its speed on free ground. */
  speed: number;
  /** True at the middle level, where the members share a mind but the crowd still moves their bodies. */
  readonly hasBodies: boolean;
  /** The shared mind. An aggregate of one person has none, since that person keeps its own. */
  mind: Mind | undefined;
  /** Each member's offset from the aggregate's position, as x, y pairs in metres. */
  offsets: readonly number[];
  /** The time from which its memory ages. */
  readonly formedAt: number;
  /** The time at which it was at `x`, `y`. It has walked at `pace` since then, for at most the metres of its `leg`. */
  movedAt: number;
  pace: number;
  leg: number;
  /** The unit vector of its leg, or 0 while it does not walk. */
  aheadX: number;
  aheadY: number;
  /** The mouth of the passage at which it waits, if any, and the seconds of that mouth that it takes. */
  mouth: number;
  headway: number;
  /** Whether the floor counts it, and on which leg and where on that. */
  isCounted: boolean;
  countedX: number;
  countedY: number;
  countedLeg: number;
  countedAlong: number;
  /** Whether it walks freely and has far enough to go for joining others to pay. */
  canJoin: boolean;
  isGone: boolean;
}

/** Returns the radius of the disc that this many people cover. */
export function footprintRadius(size: number, footprint: number): number {
  return Math.sqrt((size * footprint) / Math.PI);
}
