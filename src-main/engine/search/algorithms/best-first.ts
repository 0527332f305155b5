import type { State } from '../../task/task';
import { DEAD_END, type Heuristic } from '../heuristics/heuristic';
import { ChunkedArray } from '../space/chunked-array';
import { OpenList } from '../space/open-list';
import type { Space } from '../space/space';
import { Search, type SearchStatus } from './search';

export interface BestFirstOptions {
  /** Absent for blind search. */
  heuristic?: Heuristic;
  /** States are ordered by `g + weight * h`, then by `h`. */
  weight: number;
  /** If true, `g` counts actions and ignores their costs. */
  countsSteps?: boolean;
  depthLimit?: number;
}

/** A* and weighted A*. A state that is reached more cheaply is opened again. */
export class BestFirstSearch extends Search {
  private readonly open = new OpenList();
  private readonly costs = new ChunkedArray(Float64Array);
  private readonly estimates: ChunkedArray | undefined;
  private readonly depths: ChunkedArray | undefined;
  private readonly heuristic: Heuristic | undefined;
  private readonly weight: number;
  private readonly countsSteps: boolean;
  private readonly depthLimit: number;
  /** States from this id on await their estimate. Each takes a step, so that no step is long. */
  private estimated = 0;

  constructor(space: Space, options: BestFirstOptions) {
    super(space);
    this.heuristic = options.heuristic;
    this.weight = options.weight;
    this.countsSteps = options.countsSteps ?? false;
    this.depthLimit = options.depthLimit ?? Number.POSITIVE_INFINITY;
    this.estimates = options.heuristic && new ChunkedArray(Float64Array);
    this.depths = options.depthLimit === undefined ? undefined : new ChunkedArray(Int32Array);
    if (!this.heuristic) this.enqueue(0);
  }

  override get bytes(): number {
    return super.bytes + this.open.bytes + this.costs.bytes + (this.estimates?.bytes ?? 0) + (this.depths?.bytes ?? 0);
  }

  override get work(): number {
    return super.work + (this.heuristic?.work ?? 0);
  }

  step(): SearchStatus {
    if (this.heuristic && this.estimated < this.registry.size) {
      this.estimates?.set(this.estimated, this.heuristic.estimate(this.registry.read(this.estimated, this.state)));
      this.enqueue(this.estimated++);
      return 'running';
    }
    if (this.open.isEmpty) return 'exhausted';
    const id = this.open.pop();
    const g = this.costs.get(id);
    const isOutdated = this.open.poppedKey > g + this.weight * (this.estimates?.get(id) ?? 0);
    if (isOutdated) return 'running';
    const state = this.registry.read(id, this.state);
    if (this.space.isGoal(state)) return this.solvedAt(id);
    const depth = this.depths?.get(id) ?? 0;
    if (depth >= this.depthLimit) this.cutAt(state);
    else this.expand(id, state, g, depth);
    return 'running';
  }

  private expand(id: number, state: State, g: number, depth: number): void {
    const { space, registry, next } = this;
    const count = space.expand(state);
    this.expanded++;
    this.generated += count;
    for (let i = 0; i < count; i++) {
      const action = space.actions[i];
      if (!space.apply(state, action, next)) continue;
      const cost = g + (this.countsSteps ? 1 : space.cost(state, action, next));
      const fresh = registry.size;
      const child = registry.insert(next);
      if (child !== fresh && cost >= this.costs.get(child)) continue;
      this.parents.set(child, id);
      this.costs.set(child, cost);
      this.depths?.set(child, depth + 1);
      if (!this.heuristic || child < this.estimated) this.enqueue(child);
    }
  }

  private enqueue(id: number): void {
    const h = this.estimates?.get(id) ?? 0;
    if (h !== DEAD_END) this.open.push(this.costs.get(id) + this.weight * h, h, id);
  }
}
