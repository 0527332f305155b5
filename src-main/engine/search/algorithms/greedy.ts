import type { State } from '../../task/task';
import { Column } from '../column';
import { DEAD_END, type Guide, type Heuristic } from '../heuristics/heuristic';
import { OpenList } from '../open-list';
import type { Space } from '../space';
import { NO_PARENT, Search, type SearchStatus } from './search';

/** How many turns in a row the preferred queues get after an estimate improves. */
const BOOST = 1000;

interface Queue {
  open: OpenList;
  /** Which estimate orders it. */
  estimate: number;
  onlyPreferred: boolean;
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
  private readonly cursors: Column[] = [];
  private readonly steps = new Column(Int32Array);
  /** By state: where its steps end, and where its preferred steps end. */
  private readonly ends = new Column(Int32Array);
  private readonly preferredEnds = new Column(Int32Array);
  private readonly estimates: number[];
  private readonly best: number[];
  private stepCount = 0;
  private hasStarted = false;

  constructor(
    space: Space,
    private readonly heuristic: Heuristic,
    private readonly guides: readonly Guide[] = [],
  ) {
    super(space);
    this.estimates = [0, ...guides.map(() => 0)];
    this.best = this.estimates.map(() => DEAD_END);
    this.estimates.forEach((_, estimate) => {
      const explores = guides[estimate - 1]?.explores ?? false;
      for (const onlyPreferred of heuristic.prefers && !explores ? [false, true] : [false]) {
        this.queues.push({ open: new OpenList(), estimate, onlyPreferred, turns: 0 });
        this.cursors.push(new Column(Int32Array));
      }
    });
  }

  override get bytes(): number {
    const tables = [this.steps, this.ends, this.preferredEnds, ...this.cursors, ...this.guides];
    return [...tables, ...this.queues.map((queue) => queue.open)].reduce((sum, it) => sum + it.bytes, super.bytes);
  }

  override get work(): number {
    return super.work + this.heuristic.work;
  }

  step(): SearchStatus {
    const { space, registry, next } = this;
    if (!this.hasStarted) {
      this.hasStarted = true;
      return this.visit(0, NO_PARENT, space.start);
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
    if (registry.insert(next) !== fresh) return 'running';
    this.parents.set(fresh, parent);
    return this.visit(fresh, parent, next);
  }

  private nextQueue(): number {
    const { queues } = this;
    let chosen = -1;
    for (let i = 0; i < queues.length; i++) {
      if (!queues[i].open.isEmpty && (chosen < 0 || queues[i].turns < queues[chosen].turns)) chosen = i;
    }
    return chosen;
  }

  private visit(id: number, parent: number, state: State): SearchStatus {
    const { estimates, guides } = this;
    if (this.space.isGoal(state)) return this.solvedAt(id);
    estimates[0] = this.heuristic.estimate(state);
    if (estimates[0] === DEAD_END) return 'running';
    for (let i = 0; i < guides.length; i++) estimates[i + 1] = guides[i].estimate(state, id, parent);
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
    return 'running';
  }

  private rewardProgress(): void {
    const { estimates, best } = this;
    let improved = false;
    for (let i = 0; i < estimates.length; i++) {
      if (estimates[i] >= best[i] || (i > 0 && this.guides[i - 1].explores)) continue;
      best[i] = estimates[i];
      improved = true;
    }
    if (improved) for (const queue of this.queues) if (queue.onlyPreferred) queue.turns -= BOOST;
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
