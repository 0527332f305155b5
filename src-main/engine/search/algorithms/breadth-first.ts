import type { Space } from '../space/space';
import { Search, type SearchStatus } from './search';

/** Finds a plan with the fewest actions. The registry's order of arrival is its queue. */
export class BreadthFirstSearch extends Search {
  private cursor = 0;
  private depth = 0;
  private layerEnd = 1;

  constructor(
    space: Space,
    private readonly depthLimit = Number.POSITIVE_INFINITY,
  ) {
    super(space);
  }

  step(): SearchStatus {
    const { space, registry, next } = this;
    if (this.cursor === 0 && space.isGoal(space.start)) return this.solvedAt(0);
    if (this.cursor === registry.size || this.wasCut) return 'exhausted';
    if (this.cursor === this.layerEnd) {
      this.depth++;
      this.layerEnd = registry.size;
    }
    const id = this.cursor++;
    const state = registry.read(id, this.state);
    if (this.depth >= this.depthLimit) {
      this.cutAt(state);
      return 'running';
    }
    const count = space.expand(state);
    this.expanded++;
    this.generated += count;
    for (let i = 0; i < count; i++) {
      const fresh = registry.size;
      if (!space.apply(state, space.actions[i], next) || registry.insert(next) !== fresh) continue;
      this.parents.set(fresh, id);
      if (space.isGoal(next)) return this.solvedAt(fresh);
    }
    return 'running';
  }
}
