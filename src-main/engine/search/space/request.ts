import type { Job } from '../../base/job';
import type { GroundCondition, State } from '../../task/task';

export const ALGORITHMS = ['breadth-first', 'astar', 'weighted-astar', 'greedy'] as const;
export const HEURISTICS = ['blind', 'goal-count', 'hmax', 'hadd', 'ff', 'lmcut'] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
export type HeuristicName = (typeof HEURISTICS)[number];

/** How to search. Without any choice: greedy search with FF, landmarks and novelty. */
export interface Strategy {
  algorithm?: Algorithm;
  heuristic?: HeuristicName;
  /** Of the heuristic in weighted A*. Default 2. */
  weight?: number;
  /** A cheapest plan, or an `UnsupportedSearch` where the other choices or the costs cannot promise one. */
  optimal?: boolean;
}

export interface SearchLimits {
  /** The most actions in a plan. */
  depthLimit?: number;
  maxStates?: number;
  /** For states, their side tables and the open lists. Default 2 GB. */
  maxBytes?: number;
  job?: Job;
  /** Told before each pause how much work was done since the last, in slices of about a millisecond. */
  onWork?(slices: number): void;
}

export interface SearchRequest extends Strategy, SearchLimits {
  start?: State;
  goal?: GroundCondition;
  /** By action: 0 leaves it out. */
  allowed?: Uint8Array;
  /** By action, in place of the task's costs. */
  costs?: ArrayLike<number>;
  /** A further test on goal states; a refused one is expanded as usual. It must not keep or change the state. */
  accepts?(state: State): boolean;
  /** States never to enter. The start is not asked about. It must not keep or change the state. */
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

/** The request cannot be honoured; the message says why. */
export class UnsupportedSearch extends Error {
  override name = 'UnsupportedSearch';
}
