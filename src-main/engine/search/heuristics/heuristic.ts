import type { State } from '../../task/task';

/** The estimate of a state from which the goal is proved out of reach. */
export const DEAD_END = Number.POSITIVE_INFINITY;

export interface Heuristic {
  /** The steps of its inner loops so far. */
  readonly work: number;
  estimate(state: State): number;
  /** Whether an action looks useful in the state that was estimated last. */
  prefers?(action: number): boolean;
}

/** A further order for greedy search, which may depend on the path and on the states seen before. */
export interface SearchGuide {
  /** True if the guide seeks variety, so that a lower value is no sign of progress. */
  readonly explores: boolean;
  readonly bytes: number;
  /** This is called once for each state, after its parent. */
  estimate(state: State, id: number, parent: number): number;
}
