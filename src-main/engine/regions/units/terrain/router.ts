import type { Job } from '../../../base/job';
import type { Point } from '../../observer';
import { norm } from './geometry';
import { Horizon } from './horizon';
import { type Barrier, PathSearch } from './path-search';
import { MAX_TABLE_NODES, PathTable } from './path-table';
import type { UnitRoute } from './route';
import type { UnitTerrain } from './terrain';
import { VisibilityGraph } from './visibility-graph';

/** Shortest routes between free points. A small graph has a table of all paths, and a large one is searched. */
export class Router {
  readonly graph: VisibilityGraph;
  private readonly starts: Horizon;
  private readonly ends: Horizon;
  private readonly search: PathSearch;
  private readonly paths: PathTable | PathSearch;
  /** No way from one point by a node to another is longer. */
  private readonly widest: number;

  constructor(
    private readonly terrain: UnitTerrain,
    job: Job,
  ) {
    const graph = new VisibilityGraph(terrain);
    this.graph = graph;
    this.starts = new Horizon(graph.count);
    this.ends = new Horizon(graph.count);
    this.widest = 2 * norm(...terrain.size);
    this.search = new PathSearch(graph);
    this.paths = graph.count <= MAX_TABLE_NODES ? new PathTable(graph, this.widest / 2, job) : this.search;
  }

  /**
   * Joins the start's horizon to the goal's. A route of a given length stays within an ellipse round its ends, so the
   * horizons are found within a thin one first, which widens until it holds the best.
   */
  shortest(ax: number, ay: number, bx: number, by: number): UnitRoute | undefined {
    if (this.terrain.isClear(ax, ay, bx, by)) return [ax, ay, bx, by];
    const { starts, ends, paths } = this;
    const direct = norm(bx - ax, by - ay);
    let best = Infinity;
    starts.size = ends.size = 0;
    for (let done = 0, bound = direct * 1.004 + 1; done < best && done < this.widest; ) {
      this.widenHorizons(ax, ay, bx, by, done, bound);
      best = paths.join(starts, ends, best, bx, by);
      done = bound;
      bound = Math.min(best, direct + 4 * (bound - direct));
    }
    if (best === Infinity) return undefined;
    const route = [ax, ay];
    paths.addPathTo(route);
    route.push(bx, by);
    return route;
  }

  /** The best route that no barrier closes. */
  avoiding(from: Point, to: Point, isClosed: Barrier): UnitRoute | undefined {
    const { starts, ends, search } = this;
    if (!isClosed(...from, ...to) && this.terrain.isClear(...from, ...to)) return [...from, ...to];
    starts.size = ends.size = 0;
    this.widenHorizons(...from, ...to, 0, this.widest, isClosed);
    if (search.join(starts, ends, Infinity, ...to, isClosed) === Infinity) return undefined;
    const route = [...from];
    search.addPathTo(route);
    return [...route, ...to];
  }

  /** Adds the nodes by which the way from a to b is longer than `done` and no longer than `bound`. */
  private widenHorizons(
    ax: number,
    ay: number,
    bx: number,
    by: number,
    done: number,
    bound: number,
    isClosed?: Barrier,
  ): void {
    const { graph, terrain } = this;
    const direct = norm(bx - ax, by - ay);
    const halfWidth = Math.sqrt(bound * bound - direct * direct) / 2;
    for (const { x: centreX, y: centreY, radius, first, end } of graph.clusters) {
      if (Math.abs((bx - ax) * (centreY - ay) - (by - ay) * (centreX - ax)) > (halfWidth + radius) * direct) continue;
      for (let node = first; node < end; node++) {
        const x = graph.x[node];
        const y = graph.y[node];
        const fromStart = norm(x - ax, y - ay);
        const fromGoal = norm(x - bx, y - by);
        if (fromStart + fromGoal <= done || fromStart + fromGoal > bound) continue;
        if (graph.grazes(node, ax, ay) && terrain.isClear(ax, ay, x, y) && !isClosed?.(ax, ay, x, y))
          this.starts.add(node, fromStart);
        if (graph.grazes(node, bx, by) && terrain.isClear(bx, by, x, y) && !isClosed?.(bx, by, x, y))
          this.ends.add(node, fromGoal);
      }
    }
  }
}
