import { EventQueue, NONE } from '../../../base/events/event-queue';
import { type Job, throwIfStopped } from '../../../base/job';
import { square } from '../../../base/maths';
import { norm } from './geometry';
import type { Horizon } from './horizon';
import type { VisibilityGraph } from './visibility-graph';

/** The most nodes that get a table. The time to fill it grows faster than their square. */
export const MAX_TABLE_NODES = 500;

/** The shortest paths between all nodes of a small graph. */
export class PathTable {
  /** At `to * count + from`: the length of the shortest path, and the node after `from` on it. */
  private readonly distances: Float32Array;
  private readonly hops: Int16Array;
  private first = NONE;
  private last = NONE;

  /** `span` is about the length of the longest path. */
  constructor(
    private readonly graph: VisibilityGraph,
    span: number,
    job: Job,
  ) {
    const { count } = graph;
    this.distances = new Float32Array(square(count));
    this.hops = new Int16Array(square(count)).fill(NONE);
    for (let node = 0; node < count; node++) {
      throwIfStopped(job);
      job.report({ label: 'Finding shortest paths', fraction: node / count });
      this.fillRow(node, span);
    }
  }

  /** Returns the length of the shortest path from one horizon to the other, or `limit` if none is shorter than that. */
  join(starts: Horizon, ends: Horizon, limit: number): number {
    const { distances } = this;
    let best = limit;
    for (let end = 0; end < ends.size; end++) {
      const row = ends.nodes[end] * this.graph.count;
      for (let start = 0; start < starts.size; start++) {
        const length = starts.lengths[start] + distances[row + starts.nodes[start]] + ends.lengths[end];
        if (length >= best) continue;
        best = length;
        this.first = starts.nodes[start];
        this.last = ends.nodes[end];
      }
    }
    return best;
  }

  /** Adds the corners of the path that was found last to a route. */
  addPathTo(route: number[]): void {
    const { x, y, count } = this.graph;
    for (let node = this.first; node !== NONE; node = this.hops[this.last * count + node]) route.push(x[node], y[node]);
  }

  /** Runs Dijkstra's search from one node. */
  private fillRow(goal: number, span: number): void {
    const { graph } = this;
    const { x, y, count } = graph;
    const lengths = new Float64Array(count).fill(Infinity);
    const queue = new EventQueue(count, span / 512, 512);
    lengths[goal] = 0;
    queue.schedule(goal, 0);
    while (queue.size > 0) {
      const from = queue.takeDue(Number.MAX_VALUE);
      for (const to of graph.neighboursOf(from)) {
        if (lengths[to] <= lengths[from]) continue;
        const length = lengths[from] + norm(x[to] - x[from], y[to] - y[from]);
        if (length >= lengths[to]) continue;
        lengths[to] = length;
        this.hops[goal * count + to] = from;
        queue.schedule(to, length);
      }
    }
    this.distances.set(lengths, goal * count);
  }
}
