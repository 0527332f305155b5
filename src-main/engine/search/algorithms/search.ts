import { StateRegistry } from '../../task/state-registry';
import type { State } from '../../task/task';
import { ChunkedArray } from '../space/chunked-array';
import type { Space } from '../space/space';

export type SearchStatus = 'running' | 'solved' | 'exhausted';

export const NO_PARENT = -1;
/** Generating a state takes about as long as this many steps of a heuristic's inner loop. */
const WORK_PER_STATE = 24;

/** What all searches share: the states seen, how each was reached, and the count of work. */
export abstract class Search {
  expanded = 0;
  generated = 0;
  /** True if the depth limit has kept a state from being entered. */
  wasCut = false;
  /** True if a state at the depth limit was left unexpanded. */
  reachedDepthLimit = false;
  readonly registry: StateRegistry;
  protected readonly parents = new ChunkedArray(Int32Array);
  /** Scratch states. */
  protected readonly state: State;
  protected readonly next: State;
  private goal = NO_PARENT;

  constructor(protected readonly space: Space) {
    const words = space.start.length;
    this.registry = new StateRegistry(words);
    this.state = new Int32Array(words);
    this.next = new Int32Array(words);
    this.parents.set(this.registry.insert(space.start), NO_PARENT);
  }

  /** Expands at most one state. */
  abstract step(): SearchStatus;

  get bytes(): number {
    return this.registry.bytes + this.parents.bytes;
  }

  /** A measure of the time spent that is the same on every machine. */
  get work(): number {
    return (this.generated + this.expanded) * (WORK_PER_STATE + this.state.length + (this.space.extraWork ?? 0));
  }

  /**
   * Returns the plan once the search has solved the task. Only parents are stored, so each step's action is found
   * again.
   */
  plan(): number[] {
    const plan: number[] = [];
    for (let id = this.goal; this.parents.get(id) !== NO_PARENT; id = this.parents.get(id)) {
      plan.push(this.cheapestAction(this.parents.get(id), id));
    }
    return plan.reverse();
  }

  protected solvedAt(id: number): SearchStatus {
    this.goal = id;
    return 'solved';
  }

  /** Notes whether `state`, which lies at the depth limit, leads anywhere new. */
  protected cutAt(state: State): void {
    const { space, next } = this;
    this.reachedDepthLimit = true;
    const count = this.wasCut ? 0 : space.expand(state);
    for (let i = 0; i < count && !this.wasCut; i++) {
      this.wasCut = space.apply(state, space.actions[i], next) && this.registry.find(next) < 0;
    }
  }

  private cheapestAction(from: number, to: number): number {
    const { space, next } = this;
    const state = this.registry.read(from, this.state);
    const count = space.expand(state);
    let best = -1;
    let lowest = 0;
    for (let i = 0; i < count; i++) {
      const action = space.actions[i];
      if (!space.apply(state, action, next) || this.registry.find(next) !== to) continue;
      const cost = space.cost(state, action, next);
      if (best >= 0 && cost >= lowest) continue;
      best = action;
      lowest = cost;
    }
    return best;
  }
}
