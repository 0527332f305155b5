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
 * that grazes both obstacles, as no other line is part of a shortest path. A node's edges are found when they are first
 * asked for, so the graph costs only as much as is used of it.
 */
export class VisibilityGraph {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly clusters: Cluster[] = [];
  private readonly neighbours: (Int16Array | undefined)[];
  /** For each node, the outward normals of the two sides that meet there. */
  private readonly normals: Float64Array;
  private readonly slack: number;

  constructor(private readonly terrain: UnitTerrain) {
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
    this.neighbours = nodes.map(() => undefined);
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

  neighboursOf(node: number): Int16Array {
    this.neighbours[node] ??= this.findNeighbours(node);
    return this.neighbours[node];
  }

  private findNeighbours(node: number): Int16Array {
    const { x, y } = this;
    const found: number[] = [];
    for (let other = 0; other < this.count; other++) {
      if (other === node || !this.grazes(node, x[other], y[other]) || !this.grazes(other, x[node], y[node])) continue;
      if (this.terrain.isClear(x[node], y[node], x[other], y[other])) found.push(other);
    }
    return Int16Array.from(found);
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
