import { EventQueue, NONE } from '../../../base/events/event-queue';
import { type Job, throwIfStopped } from '../../../base/job';
import { square } from '../../../base/maths';
import type { Point } from '../../observer';
import { norm, signedArea } from './geometry';
import type { UnitTerrain } from './terrain';

/** How far from an obstacle routes run, in radii of a unit. */
export const CLEARANCE = 1.25;

/** The nodes `first` up to `end`, which lie within a circle. */
export interface Cluster {
  x: number;
  y: number;
  radius: number;
  first: number;
  end: number;
}

/**
 * A node stands just outside each convex corner of an obstacle. An edge joins two that see each other along a line
 * that grazes both obstacles, as no other line is part of a shortest path.
 */
export class VisibilityGraph {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly clusters: Cluster[] = [];
  readonly neighbours: number[][];
  /** At `to * count + from`: the length of the shortest path, and the node after `from` on it. */
  readonly distances: Float32Array;
  readonly hops: Int16Array;
  /** For each node, the outward normals of the two sides that meet there. */
  private readonly normals: Float64Array;
  private readonly slack: number;

  constructor(terrain: UnitTerrain, job: Job) {
    this.slack = CLEARANCE * terrain.radius;
    const nodes: Node[] = [];
    for (const { corners } of terrain.obstacles) {
      const own = nodesAround(corners, this.slack).filter(({ at }) => terrain.isFree(...at));
      if (own.length === 0) continue;
      const [x, y] = [0, 1].map((axis) => own.reduce((sum, { at }) => sum + at[axis], 0) / own.length);
      const radius = Math.max(...own.map(({ at }) => norm(at[0] - x, at[1] - y)));
      this.clusters.push({ x, y, radius, first: nodes.length, end: nodes.length + own.length });
      nodes.push(...own);
    }
    this.count = nodes.length;
    this.x = Float64Array.from(nodes, ({ at }) => at[0]);
    this.y = Float64Array.from(nodes, ({ at }) => at[1]);
    this.normals = Float64Array.from(nodes.flatMap(({ before, after }) => [...before, ...after]));
    this.neighbours = nodes.map(() => []);
    this.distances = new Float32Array(square(this.count));
    this.hops = new Int16Array(square(this.count));
    for (let node = 0; node < this.count; node++) {
      throwIfStopped(job);
      this.join(node, terrain);
    }
    const step = norm(...terrain.size) / 512;
    for (let node = 0; node < this.count; node++) {
      throwIfStopped(job);
      job.report({ label: 'Finding shortest paths', fraction: node / this.count });
      const lengths = new Float64Array(this.count).fill(Infinity);
      lengths[node] = 0;
      this.hops.set(this.spread(lengths, step), node * this.count);
      this.distances.set(lengths, node * this.count);
    }
  }

  /** Whether the line from a point through a node stays outside the node's corner. */
  grazes(node: number, fromX: number, fromY: number): boolean {
    const { normals, slack } = this;
    const dx = fromX - this.x[node];
    const dy = fromY - this.y[node];
    const before = dx * normals[4 * node] + dy * normals[4 * node + 1];
    const after = dx * normals[4 * node + 2] + dy * normals[4 * node + 3];
    return before * after <= 0 || Math.abs(before) <= slack || Math.abs(after) <= slack;
  }

  /** Dijkstra's search from the nodes of finite length. Lowers `lengths`, and gives each node's way back. */
  spread(lengths: Float64Array, step: number, isOpen?: (from: number, to: number) => boolean): Int16Array {
    const { x, y } = this;
    const back = new Int16Array(this.count).fill(NONE);
    const queue = new EventQueue(this.count, step, 512);
    for (let node = 0; node < this.count; node++) if (lengths[node] < Infinity) queue.schedule(node, lengths[node]);
    while (queue.size > 0) {
      const from = queue.takeDue(Number.MAX_VALUE);
      for (const to of this.neighbours[from]) {
        if (lengths[to] <= lengths[from]) continue;
        const length = lengths[from] + norm(x[to] - x[from], y[to] - y[from]);
        if (length >= lengths[to] || (isOpen && !isOpen(from, to))) continue;
        lengths[to] = length;
        back[to] = from;
        queue.schedule(to, length);
      }
    }
    return back;
  }

  private join(from: number, terrain: UnitTerrain): void {
    const { x, y } = this;
    for (let to = 0; to < from; to++) {
      if (!this.grazes(from, x[to], y[to]) || !this.grazes(to, x[from], y[from])) continue;
      if (!terrain.isClear(x[from], y[from], x[to], y[to])) continue;
      this.neighbours[from].push(to);
      this.neighbours[to].push(from);
    }
  }
}

interface Node {
  at: Point;
  before: Point;
  after: Point;
}

/** A corner sharper than a right angle gets two nodes, so that none stands far out. */
function nodesAround(written: readonly Point[], clearance: number): Node[] {
  const corners = signedArea(written) > 0 ? written : written.toReversed();
  const normals = corners.map(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    return unit(toY - y, x - toX);
  });
  return corners.flatMap(([x, y], index) => {
    const [first, last] = [normals[(index || corners.length) - 1], normals[index]];
    if (first[0] * last[1] - first[1] * last[0] <= 1e-9) return [];
    const mitre = (before: Point, after: Point): Node => {
      const scale = clearance / (1 + before[0] * after[0] + before[1] * after[1]);
      return { at: [x + scale * (before[0] + after[0]), y + scale * (before[1] + after[1])], before, after };
    };
    if (first[0] * last[0] + first[1] * last[1] > -1e-9) return [mitre(first, last)];
    const middle = unit(last[1] - first[1], first[0] - last[0]);
    return [mitre(first, middle), mitre(middle, last)];
  });
}

function unit(x: number, y: number): Point {
  const length = norm(x, y);
  return [x / length, y / length];
}
