import type { Vertex } from '../grouping/graph';
import type { Mind } from '../minds/mind';

export const AGGREGATE = 1;
export const SHARED_MIND = 2;

/**
 * People of one group who are simulated as one. Without bodies, one person alone counts as an aggregate too.
 * Its arrays and its mind are never changed, so a shallow copy is a full one.
 */
export interface Aggregate extends Vertex {
  /** All go the way of the first. */
  readonly members: readonly number[];
  readonly group: number;
  /** The middle level: the crowd goes on moving their bodies. */
  readonly hasBodies: boolean;
  /** Absent for one person, who keeps its own. */
  mind: Mind | undefined;
  /** The metres from its position to each member, as x, y pairs, until they are forgotten. */
  offsets: readonly number[] | undefined;
  /** The time from which its memory ages. */
  readonly formedAt: number;
  /** It was at `x`, `y` at this time, and has walked at `pace` since. */
  movedAt: number;
  pace: number;
  /** The unit vector of its last stride, or 0. */
  aheadX: number;
  aheadY: number;
  /** When it next looks at its way. */
  dueAt: number;
  /** Whether it has far enough to go for joining others to pay. */
  canJoin: boolean;
  /** It cannot be near the view before the levels' `travelled` has reached this. */
  safeUntil: number;
  isGone: boolean;
}

/** Of the disc that so many people cover. */
export function footprintRadius(size: number, footprint: number): number {
  return Math.sqrt((size * footprint) / Math.PI);
}
