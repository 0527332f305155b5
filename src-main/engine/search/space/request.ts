import type { Job } from '../../base/job';
import type { GroundCondition, State } from '../../task/task';

export const ALGORITHMS = ['breadth-first', 'astar', 'weighted-astar', 'greedy'] as const;
export const HEURISTICS = ['blind', 'goal-count', 'hmax', 'hadd', 'ff', 'lmcut'] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
export type HeuristicName = (typeof HEURISTICS)[number];

/** Says how to search. The default is greedy search with FF, landmarks and novelty. */
export interface Strategy {
  algorithm?: Algorithm;
  heuristic?: HeuristicName;
  /** The weight of the heuristic in weighted A*. The default is 2. */
  weight?: number;
  /**
   * If true, the plan is a cheapest one. `UnsupportedSearch` is thrown if the other choices or the costs cannot promise
   * that.
   */
  optimal?: boolean;
}

export interface SearchLimits {
  /** The most actions in a plan. */
  depthLimit?: number;
  maxStates?: number;
  /** The most memory for states, their side tables and the open lists. The default is 2 GB. */
  maxBytes?: number;
  job?: Job;
  /** This is called before each pause with the work done since the last one, in slices of about a millisecond. */
  onWork?(slices: number): void;
}

export interface SearchRequest extends Strategy, SearchLimits {
  start?: State;
  goal?: GroundCondition;
  /** Holds 0 for each action that must not be used. */
  allowed?: Uint8Array;
  /** The cost of each action, used in place of the task's costs. */
  costs?: ArrayLike<number>;
  /**
   * A further test of goal states. A state that it rejects is expanded as usual. It must not keep or change the state.
   */
  accepts?(state: State): boolean;
  /**
   * Returns true for states that must not be entered. It is not asked about the start, and must not keep or change the
   * state.
   */
  forbids?(state: State): boolean;
  /** The bits of a state that can matter to the goal. The search sees all others as 0. */
  relevant?: State;
}

export interface SearchStatistics {
  expanded: number;
  generated: number;
  /** The distinct states stored. */
  states: number;
}

export type Limit = 'stopped' | 'memory' | 'states' | 'depth';

export type SearchOutcome = { statistics: SearchStatistics } & (
  | { status: 'solved'; plan: number[]; cost: number; end: State }
  /** `unreachable` holds the parts of the goal that fail relaxed reachability, maybe none. */
  | { status: 'unsolvable'; unreachable: GroundCondition }
  | { status: 'limit'; limit: Limit }
);

/** This is thrown for a request that no search can carry out. The message says why. */
export class UnsupportedSearch extends Error {
  override name = 'UnsupportedSearch';
}
