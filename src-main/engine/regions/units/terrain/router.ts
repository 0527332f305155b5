import { NONE } from '../../../base/events/event-queue';
import type { Point } from '../../observer';
import { norm } from './geometry';
import type { UnitRoute } from './route';
import type { UnitTerrain } from './terrain';
import type { VisibilityGraph } from './visibility-graph';

/** Whether something other than the terrain closes the line between two points. */
export type Barrier = (ax: number, ay: number, bx: number, by: number) => boolean;

/** The nodes that can be the first corner from a point, and how far each is. */
class Horizon {
  size = 0;
  readonly nodes: Int32Array;
  readonly lengths: Float64Array;

  constructor(capacity: number) {
    this.nodes = new Int32Array(capacity);
    this.lengths = new Float64Array(capacity);
  }

  add(node: number, length: number): void {
    this.nodes[this.size] = node;
    this.lengths[this.size++] = length;
  }
}

/** Shortest routes between free points. */
export class Router {
  private readonly starts: Horizon;
  private readonly ends: Horizon;

  constructor(
    private readonly terrain: UnitTerrain,
    readonly graph: VisibilityGraph,
  ) {
    this.starts = new Horizon(graph.count);
    this.ends = new Horizon(graph.count);
  }

  /**
   * Tries each pair of a node on the start's horizon and one on the goal's. A route of a given length stays within an
   * ellipse round its ends, so the horizons are found within a thin one first, which widens until it holds the best.
   */
  shortest(ax: number, ay: number, bx: number, by: number): UnitRoute | undefined {
    if (this.terrain.isClear(ax, ay, bx, by)) return [ax, ay, bx, by];
    const { starts, ends } = this;
    const { distances, hops, count, x, y } = this.graph;
    const direct = norm(bx - ax, by - ay);
    const widest = 2 * norm(this.terrain.size[0], this.terrain.size[1]);
    let best = Infinity;
    let first = NONE;
    let last = NONE;
    starts.size = ends.size = 0;
    for (let done = 0, bound = direct * 1.004 + 1; done < best && done < widest; ) {
      this.widenHorizons(ax, ay, bx, by, done, bound);
      for (let end = 0; end < ends.size; end++) {
        const row = ends.nodes[end] * count;
        for (let start = 0; start < starts.size; start++) {
          const length = starts.lengths[start] + distances[row + starts.nodes[start]] + ends.lengths[end];
          if (length >= best) continue;
          best = length;
          first = starts.nodes[start];
          last = ends.nodes[end];
        }
      }
      done = bound;
      bound = Math.min(best, direct + 4 * (bound - direct));
    }
    if (first === NONE) return undefined;
    const route = [ax, ay];
    for (let node = first; node !== NONE; node = hops[last * count + node]) route.push(x[node], y[node]);
    route.push(bx, by);
    return route;
  }

  /** The best route that no barrier closes. */
  avoiding(from: Point, to: Point, isClosed: Barrier): UnitRoute | undefined {
    const { graph, terrain } = this;
    const { x, y } = graph;
    const isOpen = (a: Point, b: Point): boolean => !isClosed(...a, ...b) && terrain.isClear(...a, ...b);
    if (isOpen(from, to)) return [...from, ...to];
    const reach = (point: Point, node: number): number =>
      graph.grazes(node, ...point) && isOpen(point, [x[node], y[node]])
        ? norm(x[node] - point[0], y[node] - point[1])
        : Infinity;
    const lengths = x.map((_, node) => reach(to, node));
    const back = graph.spread(lengths, norm(...terrain.size) / 512, (a, b) => !isClosed(x[a], y[a], x[b], y[b]));
    const totals = lengths.map((length, node) => (length < Infinity ? length + reach(from, node) : length));
    const best = Math.min(...totals);
    if (best === Infinity) return undefined;
    const route = [...from];
    for (let node = totals.indexOf(best); node !== NONE; node = back[node]) route.push(x[node], y[node]);
    return [...route, ...to];
  }

  /** Adds the nodes by which the way from a to b is longer than `done` and no longer than `bound`. */
  private widenHorizons(ax: number, ay: number, bx: number, by: number, done: number, bound: number): void {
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
        if (graph.grazes(node, ax, ay) && terrain.isClear(ax, ay, x, y)) this.starts.add(node, fromStart);
        if (graph.grazes(node, bx, by) && terrain.isClear(bx, by, x, y)) this.ends.add(node, fromGoal);
      }
    }
  }
}
