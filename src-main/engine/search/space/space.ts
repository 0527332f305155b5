import type { SuccessorGenerator } from '../../task/successors';
import type { GroundCondition, State, Task } from '../../task/task';
import { applyEffects, deriveFacts, satisfies, stepCost } from '../../task/transition';
import type { SearchRequest } from './request';

/** All that a search knows of its problem. */
export interface Space {
  readonly start: State;
  /** Where `expand` leaves its actions. */
  readonly actions: Int32Array;
  /** The work of making one successor, where that is more than a few bit operations. */
  readonly extraWork?: number;
  isGoal(state: State): boolean;
  /** Lists the applicable actions in `actions`, and returns how many. */
  expand(state: State): number;
  /** Writes the successor to `next`. Returns false where that must not be entered. */
  apply(state: State, action: number, next: State): boolean;
  /** Returns the cost of a step, which is never negative. */
  cost(state: State, action: number, next: State): number;
}

export class TaskSpace implements Space {
  readonly start: State;
  readonly extraWork: number;
  private readonly hasRules: boolean;

  constructor(
    private readonly task: Task,
    private readonly successors: SuccessorGenerator,
    readonly actions: Int32Array,
    private readonly goal: GroundCondition,
    private readonly request: SearchRequest,
  ) {
    const { start = task.initial, relevant } = request;
    this.start = relevant ? start.map((word, index) => word & relevant[index]) : start;
    this.extraWork = task.strata.reduce((sum, rules) => sum + rules.length, 0);
    this.hasRules = task.facts.length > task.basicFactCount;
  }

  isGoal(state: State): boolean {
    return satisfies(this.task, state, this.goal) && (this.request.accepts?.(state) ?? true);
  }

  expand(state: State): number {
    return this.successors.applicable(state, this.actions);
  }

  apply(state: State, action: number, next: State): boolean {
    const { task, request } = this;
    const { words } = task;
    const { relevant } = request;
    for (let i = 0; i < words; i++) next[i] = state[i];
    applyEffects(task, next, task.actions[action]);
    if (this.hasRules) deriveFacts(task, next);
    if (relevant) for (let i = 0; i < words; i++) next[i] &= relevant[i];
    return !request.forbids?.(next);
  }

  cost(state: State, action: number, next: State): number {
    const { costs } = this.request;
    const cost = costs ? costs[action] : stepCost(this.task, state, this.task.actions[action], next);
    return Math.max(cost, 0);
  }
}

/**
 * Adds the number of steps taken to each state as a last word, so that a cheap long path cannot hide a costly short
 * one.
 */
export function withStepCount(space: Space): Space {
  const words = space.start.length;
  const plain = (state: State): State => state.subarray(0, words);
  return {
    start: Int32Array.of(...space.start, 0),
    actions: space.actions,
    isGoal: (state) => space.isGoal(plain(state)),
    expand: (state) => space.expand(plain(state)),
    apply: (state, action, next) => {
      next[words] = state[words] + 1;
      return space.apply(plain(state), action, plain(next));
    },
    cost: (state, action, next) => space.cost(state, action, next),
  };
}
