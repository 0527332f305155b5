import type { State } from '../../task/task';
import { DEAD_END, type Heuristic, type SearchGuide } from '../heuristics/heuristic';
import type { Lookahead } from '../heuristics/lookahead';
import { ChunkedArray } from '../space/chunked-array';
import { OpenList } from '../space/open-list';
import type { Space } from '../space/space';
import { Search, type SearchStatus } from './search';

/** How many turns in a row the preferred queues get after an estimate improves. */
const BOOST = 1000;
/** Lookahead makes plans longer, so it waits this many expansions, which end most searches for an alibi. */
const PLAIN_EXPANSIONS = 16;
/** Lookahead has already tried most preferred steps, so with it their queue gets at most this far ahead. */
const LOOKAHEAD_LEAD = 100;
/** Without progress, one state in this many looks ahead. */
const LOOKAHEAD_PERIOD = 4;

interface Queue {
  open: OpenList;
  /** Which estimate orders it. */
  estimate: number;
  onlyPreferred: boolean;
  /** The exploring queue is boosted too; else it would starve on the very plateaus that it is for. */
  isBoosted: boolean;
  /** The queue with the fewest turns goes next. */
  turns: number;
}

/**
 * Greedy best-first search with deferred evaluation (Richter and Helmert 2009): a step waits under its
 * parent's estimates. Each estimate has a queue of all steps and one of preferred steps, and they take turns.
 *
 * A state's steps lie side by side in `steps`, preferred ones first, and each queue
 * holds just the state, with a cursor into them.
 */
export class GreedySearch extends Search {
  private readonly queues: Queue[] = [];
  private readonly cursors: ChunkedArray[] = [];
  private readonly steps = new ChunkedArray(Int32Array);
  /** For each state, where its steps end and where its preferred steps end. */
  private readonly ends = new ChunkedArray(Int32Array);
  private readonly preferredEnds = new ChunkedArray(Int32Array);
  private readonly estimates: number[];
  private readonly best: number[];
  private stepCount = 0;
  /** A state to visit before any queue's: the start, or the end of a lookahead. */
  private urgent = 0;
  /** Holds 1 for each state that a lookahead has passed through and that has not been visited. */
  private readonly passed = new ChunkedArray(Int32Array);

  constructor(
    space: Space,
    private readonly heuristic: Heuristic,
    private readonly guides: readonly SearchGuide[] = [],
    private readonly lookahead?: Lookahead,
  ) {
    super(space);
    this.estimates = [0, ...guides.map(() => 0)];
    this.best = this.estimates.map(() => DEAD_END);
    this.estimates.forEach((_, estimate) => {
      const explores = guides[estimate - 1]?.explores ?? false;
      for (const onlyPreferred of heuristic.prefers && !explores ? [false, true] : [false]) {
        this.queues.push({
          open: new OpenList(),
          estimate,
          onlyPreferred,
          isBoosted: onlyPreferred || explores,
          turns: 0,
        });
        this.cursors.push(new ChunkedArray(Int32Array));
      }
    });
  }

  override get bytes(): number {
    const tables = [this.steps, this.passed, this.ends, this.preferredEnds, ...this.cursors, ...this.guides];
    return [...tables, ...this.queues.map((queue) => queue.open)].reduce((sum, it) => sum + it.bytes, super.bytes);
  }

  override get work(): number {
    return super.work + this.heuristic.work + (this.lookahead?.work ?? 0);
  }

  step(): SearchStatus {
    const { space, registry, next } = this;
    if (this.urgent >= 0) {
      const id = this.urgent;
      this.urgent = -1;
      return this.visit(id, registry.read(id, next));
    }
    const index = this.nextQueue();
    if (index < 0) return 'exhausted';
    const queue = this.queues[index];
    const parent = queue.open.peek();
    const cursor = this.cursors[index].get(parent);
    this.cursors[index].set(parent, cursor + 1);
    if (cursor + 1 === (queue.onlyPreferred ? this.preferredEnds : this.ends).get(parent)) queue.open.pop();
    queue.turns++;
    this.generated++;
    const fresh = registry.size;
    if (!space.apply(registry.read(parent, this.state), this.steps.get(cursor), next)) return 'running';
    const id = registry.insert(next);
    if (id === fresh) this.parents.set(id, parent);
    else if (this.passed.get(id) === 0) return 'running';
    return this.visit(id, next);
  }

  private nextQueue(): number {
    const { queues } = this;
    let chosen = -1;
    for (let i = 0; i < queues.length; i++) {
      if (!queues[i].open.isEmpty && (chosen < 0 || queues[i].turns < queues[chosen].turns)) chosen = i;
    }
    return chosen;
  }

  private visit(id: number, state: State): SearchStatus {
    const { estimates, guides } = this;
    this.passed.set(id, 0);
    if (this.space.isGoal(state)) return this.solvedAt(id);
    estimates[0] = this.heuristic.estimate(state);
    if (estimates[0] === DEAD_END) return 'running';
    for (let i = 0; i < guides.length; i++) estimates[i + 1] = guides[i].estimate(state, id, this.parents.get(id));
    const isPromising = estimates[0] < this.best[0] || this.expanded % LOOKAHEAD_PERIOD === 0;
    this.rewardProgress();
    const first = this.stepCount;
    const preferredEnd = this.listSteps(state);
    this.expanded++;
    this.ends.set(id, this.stepCount);
    this.preferredEnds.set(id, preferredEnd);
    for (let i = 0; i < this.queues.length; i++) {
      const { open, estimate, onlyPreferred } = this.queues[i];
      if (first === (onlyPreferred ? preferredEnd : this.stepCount)) continue;
      this.cursors[i].set(id, first);
      open.push(estimates[estimate], 0, id);
    }
    if (this.lookahead && isPromising && this.expanded > PLAIN_EXPANSIONS) this.lookAhead(this.lookahead, id, state);
    return 'running';
  }

  /** Follows the relaxed plan from `state` as far as it runs, and makes the last new state on that path urgent. */
  private lookAhead(lookahead: Lookahead, from: number, state: State): void {
    const { space, registry } = this;
    let last = from;
    lookahead.begin();
    for (let action = lookahead.next(state); action >= 0; action = lookahead.next(state)) {
      if (!space.apply(state, action, this.state)) return;
      state.set(this.state);
      this.generated++;
      const fresh = registry.size;
      const id = registry.insert(state);
      if (id === fresh) {
        this.parents.set(id, last);
        this.passed.set(id, 1);
        this.urgent = id;
      }
      last = id;
    }
  }

  private rewardProgress(): void {
    const { estimates, best } = this;
    let improved = false;
    for (let i = 0; i < estimates.length; i++) {
      if (estimates[i] >= best[i] || (i > 0 && this.guides[i - 1].explores)) continue;
      best[i] = estimates[i];
      improved = true;
    }
    if (!improved) return;
    const floor = this.lookahead ? this.queues[0].turns - LOOKAHEAD_LEAD : Number.NEGATIVE_INFINITY;
    for (const queue of this.queues) if (queue.isBoosted) queue.turns = Math.max(queue.turns - BOOST, floor);
  }

  /** Returns where the preferred steps end. */
  private listSteps(state: State): number {
    const { space, heuristic, steps } = this;
    const count = space.expand(state);
    let others = 0;
    for (let i = 0; i < count; i++) {
      const action = space.actions[i];
      if (heuristic.prefers?.(action)) steps.set(this.stepCount++, action);
      else space.actions[others++] = action;
    }
    const preferredEnd = this.stepCount;
    for (let i = 0; i < others; i++) steps.set(this.stepCount++, space.actions[i]);
    return preferredEnd;
  }
}
