/** The entries in which a `Simulator` reports a run. They are plain data, and refer to everything by name. */

import type { Call } from '../../../../pddl/model';
import type { OutsideChange } from '../../site/views';

/** One action of the finest level, or one whole trip of an errand level. */
export interface Act {
  /** This is `WORLD_AGENT` for an action that has no agent. */
  agent: string;
  call: Call;
  /** True if the action was forced or a player chose it. */
  told?: boolean;
}

/**
 * A point between two entries of the finest history. `turn` counts the finest turns that are over, and `changes` the
 * rules, fades and outside changes that have followed the last of them. Without `changes`, all of them have.
 */
export interface HistoryPoint {
  turn: number;
  changes?: number;
}

/** A finest turn in which somebody acted, or one change between two turns. */
export interface HistoryEntry {
  /** The start and the end are in world seconds. They are equal for a change. */
  start: number;
  end: number;
  acts: Act[];
  change?: OutsideChange;
  before: HistoryPoint;
  after: HistoryPoint;
}

/** An action with the world time at which it began. A trip also has the time at which its last step is over. */
export interface TimedAct extends Act {
  start: number;
  end?: number;
}
