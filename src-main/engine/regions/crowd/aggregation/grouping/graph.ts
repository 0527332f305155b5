import { log2, powerOfTwo, square } from '../../../../base/maths';
import type { AggregationSettings } from '../../model/aggregation-schema';

type Weights = AggregationSettings['weights'];

/** The most edges that a vertex starts, which keeps the graph linear in a packed crowd. */
const MOST_EDGES = 4;
const MOST_CANDIDATES = 16;

/** A person or an aggregate, as the aggregation graph sees it. */
export interface Vertex {
  x: number;
  y: number;
  size: number;
  /** The distance to its furthest member, in metres. */
  radius: number;
  /** This is equal for vertices that are heading for the same place. */
  goal: number;
  /** Only vertices of the same kind can join, such as walkers without bodies. */
  kind: number;
  speed: number;
  /** The level of the most pressing need. */
  need: number;
  /** The distance to the view or the nearest event, in metres. */
  clearance: number;
}

export interface AggregationEdge {
  first: number;
  second: number;
  utility: number;
}

export interface AggregationLimits {
  /** The least utility of an edge. */
  threshold: number;
  reach: number;
  largest: number;
}

export function affinity(first: Vertex, second: Vertex, weights: Weights): number {
  const spatial = weights.space * (square(first.x - second.x) + square(first.y - second.y));
  const psychological =
    (first.goal === second.goal ? 0 : weights.goal) +
    weights.needs * square(first.need - second.need) +
    weights.speed * square(first.speed - second.speed);
  return 1 / (spatial + psychological + 1e-9);
}

/** The affinity to the view or an event, which is also the utility of disaggregation. */
export function eventAffinity(clearance: number, weights: Weights): number {
  return 1 / (weights.event * clearance * clearance);
}

/** The metres from the view or an event within which that utility reaches a threshold. */
export function clearanceFor(threshold: number, weights: Weights): number {
  return 1 / Math.sqrt(weights.event * threshold);
}

/** From this clearance on, being further from the view makes no difference. */
export const FAR_AWAY = 15;

/**
 * Returns the utility of joining two vertices. It rises with their affinity, and falls as either nears the view or an
 * event.
 */
export function aggregationUtility(first: Vertex, second: Vertex, weights: Weights): number {
  const clearance = Math.min(first.clearance, second.clearance, FAR_AWAY);
  return affinity(first, second, weights) / eventAffinity(clearance, weights);
}

/** Whether two who head for different places can ever join. */
export function goalsCanMix(weights: Weights, threshold: number): boolean {
  return weights.goal * threshold <= 1 / eventAffinity(FAR_AWAY, weights);
}

/** Finds the edges between near vertices through a hash of squares, whose tables it keeps between calls. */
export class AggregationGraph {
  private heads = new Int32Array(0);
  private next = new Int32Array(0);

  /** Lists the edges, highest utility first. */
  edges(
    vertices: readonly Vertex[],
    weights: Weights,
    { threshold, reach, largest }: AggregationLimits,
  ): AggregationEdge[] {
    if (this.next.length < vertices.length) {
      this.next = new Int32Array(powerOfTwo(Math.ceil(log2(vertices.length))));
      this.heads = new Int32Array(4 * this.next.length);
    }
    const { heads, next } = this;
    const mask = heads.length - 1;
    const ignoresGoals = goalsCanMix(weights, threshold);
    const side = 2 * reach;
    const edges: AggregationEdge[] = [];
    heads.fill(-1);
    for (let first = 0; first < vertices.length; first++) {
      const vertex = vertices[first];
      const key = Math.imul(ignoresGoals ? 0 : vertex.goal, 0x2c1b3c6d) + vertex.kind * 7919;
      const left = Math.floor(vertex.x / side - 0.5);
      const top = Math.floor(vertex.y / side - 0.5);
      const mostEdges = edges.length + MOST_EDGES;
      for (let corner = 0; corner < 4; corner++) {
        let second = heads[bucketOf(left + (corner & 1), top + (corner >> 1), key) & mask];
        for (let tried = 0; second >= 0 && tried < MOST_CANDIDATES && edges.length < mostEdges; tried++) {
          const other = vertices[second];
          const isNear = square(vertex.x - other.x) + square(vertex.y - other.y) <= reach * reach;
          if (isNear && other.kind === vertex.kind && other.size + vertex.size <= largest) {
            const utility = aggregationUtility(vertex, other, weights);
            if (utility >= threshold) edges.push({ first, second, utility });
          }
          second = next[second];
        }
      }
      const own = bucketOf(Math.floor(vertex.x / side), Math.floor(vertex.y / side), key) & mask;
      next[first] = heads[own];
      heads[own] = first;
    }
    return edges.sort((one, other) => other.utility - one.utility);
  }
}

function bucketOf(column: number, row: number, key: number): number {
  return (Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b) + key) >>> 8;
}

/**
 * Contracts the edges in order, as long as a group's size stays within `largest` and its radius within `reach`. Returns
 * the groups of two or more vertices.
 */
export function partition<Item extends Vertex>(
  vertices: readonly Item[],
  edges: readonly AggregationEdge[],
  limits: AggregationLimits,
): Item[][] {
  const groupOf = new Map<number, { indices: number[]; size: number; x: number; y: number; radius: number }>();
  const find = (index: number) => {
    const { size, x, y, radius } = vertices[index];
    return groupOf.get(index) ?? { indices: [index], size, x, y, radius };
  };
  for (const edge of edges) {
    const first = find(edge.first);
    const second = find(edge.second);
    const size = first.size + second.size;
    const share = Math.sqrt(square(first.x - second.x) + square(first.y - second.y)) / size;
    const radius = Math.max(first.radius + share * second.size, second.radius + share * first.size);
    if (first === second || size > limits.largest || radius > limits.reach) continue;
    first.radius = radius;
    first.x += ((second.x - first.x) * second.size) / size;
    first.y += ((second.y - first.y) * second.size) / size;
    first.size = size;
    first.indices.push(...second.indices);
    for (const index of first.indices) groupOf.set(index, first);
  }
  return [...new Set(groupOf.values())].map(({ indices }) => indices.map((index) => vertices[index]));
}
