import { NONE } from '../../../base/events/event-queue';
import { IntegerHeap } from '../../../base/heap';
import { norm } from './geometry';
import type { Horizon } from './horizon';
import type { VisibilityGraph } from './visibility-graph';

/** Whether something other than the terrain closes the line between two points. */
export type Barrier = (ax: number, ay: number, bx: number, by: number) => boolean;

/** Finds one path at a time by A*, and so needs only the edges that lie near that path. */
export class PathSearch {
  private readonly open = new IntegerHeap();
  /** For each node: the metres from the start, the node before it, and the metres to a goal that it sees. */
  private readonly gone: Float64Array;
  private readonly back: Int32Array;
  private readonly toGoal: Float64Array;
  private path: number[] = [];

  constructor(private readonly graph: VisibilityGraph) {
    this.gone = new Float64Array(graph.count);
    this.back = new Int32Array(graph.count);
    this.toGoal = new Float64Array(graph.count);
  }

  /** Returns the length of the shortest path from one horizon to the other, or `limit` if none is shorter than that. */
  join(starts: Horizon, ends: Horizon, limit: number, goalX: number, goalY: number, isClosed?: Barrier): number {
    if (starts.size === 0 || ends.size === 0) return limit;
    const { open, gone, back, toGoal, graph } = this;
    const { x, y } = graph;
    const leastVia = (node: number): number => gone[node] + norm(goalX - x[node], goalY - y[node]);
    const reach = (node: number, metres: number, from: number): void => {
      gone[node] = metres;
      back[node] = from;
      open.push(leastVia(node), node);
    };
    gone.fill(Infinity);
    toGoal.fill(Infinity);
    open.size = 0;
    for (let end = 0; end < ends.size; end++) toGoal[ends.nodes[end]] = ends.lengths[end];
    for (let start = 0; start < starts.size; start++) reach(starts.nodes[start], starts.lengths[start], NONE);
    while (open.size > 0 && open.leastKey < limit) {
      const from = open.pop();
      if (open.key > leastVia(from)) continue;
      if (toGoal[from] < Infinity) {
        this.path = [];
        for (let node = from; node !== NONE; node = back[node]) this.path.unshift(x[node], y[node]);
        return gone[from] + toGoal[from];
      }
      for (const to of graph.neighboursOf(from)) {
        const metres = gone[from] + norm(x[to] - x[from], y[to] - y[from]);
        if (metres < gone[to] && !isClosed?.(x[from], y[from], x[to], y[to])) reach(to, metres, from);
      }
    }
    return limit;
  }

  /** Adds the corners of the path that was found last to a route. */
  addPathTo(route: number[]): void {
    route.push(...this.path);
  }
}
