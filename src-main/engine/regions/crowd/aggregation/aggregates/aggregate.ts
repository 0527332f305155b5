import type { Vertex } from '../grouping/graph';
import type { Mind } from '../minds/mind';

export const AGGREGATE = 1;
export const SHARED_MIND = 2;

/**
 * People of one group who are simulated as one. Without bodies, one person alone counts as an aggregate too.
 * Its arrays and its mind are never changed, so a shallow copy is a full one.
 */
export interface Aggregate extends Vertex {
  /** The people in it. They all follow the route of the first one. */
  readonly members: readonly number[];
  readonly group: number;
  /** True at the middle level, where the members share a mind but the crowd still moves their bodies. */
  readonly hasBodies: boolean;
  /** The shared mind. An aggregate of one person has none, since that person keeps its own. */
  mind: Mind | undefined;
  /** Each member's offset from the aggregate's position, as x, y pairs in metres. They are forgotten after a while. */
  offsets: readonly number[] | undefined;
  /** The time from which its memory ages. */
  readonly formedAt: number;
  /** The time at which it was at `x`, `y`. It has walked at `pace` since then. */
  movedAt: number;
  pace: number;
  /** The unit vector of its last stride, or 0. */
  aheadX: number;
  aheadY: number;
  /** The time at which it next checks its way. */
  dueAt: number;
  /** Whether it has far enough to go for joining others to pay. */
  canJoin: boolean;
  /** It cannot be near the view until the level chooser's `travelled` has reached this value. */
  safeUntil: number;
  isGone: boolean;
}

/** Returns the radius of the disc that this many people cover. */
export function footprintRadius(size: number, footprint: number): number {
  return Math.sqrt((size * footprint) / Math.PI);
}
