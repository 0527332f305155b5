import { cos, hypot, sin } from '../../base/maths';
import type { GroundPoint } from '../scene';

/** Up to this many nodes, every pair is weighed; beyond it, each node against its neighbours and a few pivots. */
const MOST_EXACT_NODES = 150;
const PIVOTS = 40;
/** A graph gets this many sweeps, or fewer where they would move nodes more than `MOST_MOVES` times in all. */
const SWEEPS = 80;
const MOST_MOVES = 600_000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Positions for a connected graph at which distances come close to the number of edges between nodes. */
export function layOutByStress(neighbours: number[][]): GroundPoint[] {
  const count = neighbours.length;
  const { pivots, distances } = choosePivots(neighbours, count <= MOST_EXACT_NODES ? count : PIVOTS);
  const points = project(distances.slice(0, PIVOTS), neighbours);
  const pivotWeight = Math.max(1, count / pivots.length / 8);
  const xs = Float64Array.from(points, ([x]) => x);
  const zs = Float64Array.from(points, ([, z]) => z);
  for (let sweep = 0; sweep < SWEEPS && sweep * count < MOST_MOVES; sweep++) {
    for (let node = 0; node < count; node++) {
      // The node goes to the weighted mean of where each neighbour, then each pivot, would have it.
      const own = neighbours[node];
      let x = 0;
      let z = 0;
      let total = 0;
      for (let term = -own.length; term < pivots.length; term++) {
        const other = term < 0 ? own[own.length + term] : pivots[term];
        const length = term < 0 ? 1 : distances[term][node];
        if (term >= 0 && length <= 1) continue;
        const weight = term < 0 ? 1 : pivotWeight / (length * length);
        const dx = xs[node] - xs[other];
        const dz = zs[node] - zs[other];
        const stretch = length / (Math.sqrt(dx * dx + dz * dz) || 1);
        x += weight * (xs[other] + dx * stretch);
        z += weight * (zs[other] + dz * stretch);
        total += weight;
      }
      if (total === 0) continue;
      xs[node] = x / total;
      zs[node] = z / total;
    }
  }
  return points.map((_, node) => [xs[node], zs[node]]);
}

/** Each pivot is the node farthest from those before it. */
function choosePivots(neighbours: number[][], wanted: number): { pivots: number[]; distances: Int32Array[] } {
  const pivots: number[] = [];
  const distances: Int32Array[] = [];
  const nearest = new Float64Array(neighbours.length).fill(Number.POSITIVE_INFINITY);
  for (let pivot = 0; pivots.length < wanted; ) {
    const row = stepsFrom(pivot, neighbours);
    pivots.push(pivot);
    distances.push(row);
    for (let node = 0; node < row.length; node++) nearest[node] = Math.min(nearest[node], row[node]);
    for (let node = 0; node < row.length; node++) if (nearest[node] > nearest[pivot]) pivot = node;
  }
  return { pivots, distances };
}

function stepsFrom(start: number, neighbours: number[][]): Int32Array {
  const steps = new Int32Array(neighbours.length).fill(-1);
  steps[start] = 0;
  const queue = [start];
  for (const node of queue) {
    for (const other of neighbours[node]) {
      if (steps[other] >= 0) continue;
      steps[other] = steps[node] + 1;
      queue.push(other);
    }
  }
  return steps;
}

/** A first guess by pivot MDS: the two main axes of the doubly centred squared distances. */
function project(distances: Int32Array[], neighbours: number[][]): GroundPoint[] {
  const count = neighbours.length;
  const rows = distances.map(centredSquares);
  const sums = weighedSum(
    rows,
    rows.map(() => 1),
  );
  for (const row of rows) for (let node = 0; node < count; node++) row[node] -= sums[node] / rows.length;
  const products: number[][] = rows.map(() => []);
  for (const [at, row] of rows.entries())
    for (let other = 0; other <= at; other++) products[at][other] = products[other][at] = dot(row, rows[other]);
  const first = mainAxis(products, []);
  const axes = [first, mainAxis(products, first)];
  const [xs, zs] = axes.map((axis) => weighedSum(rows, axis));
  const lengths = neighbours.flatMap((others, node) =>
    others.map((other) => hypot(xs[node] - xs[other], zs[node] - zs[other])),
  );
  const scale = lengths.length / (lengths.reduce((sum, length) => sum + length, 0) || 1);
  // The nudge parts nodes that the graph cannot tell apart.
  return Array.from(xs, (x, node) => [
    x * scale + 0.05 * cos(node * GOLDEN_ANGLE),
    zs[node] * scale + 0.05 * sin(node * GOLDEN_ANGLE),
  ]);
}

/** Power iteration, kept square to `across`. */
function mainAxis(matrix: number[][], across: number[]): number[] {
  let axis = matrix.map((_, at) => cos((at + across.length) * GOLDEN_ANGLE));
  for (let round = 0; round < 60; round++) {
    const next = matrix.map((row) => dot(row, axis));
    const along = dot(across, next);
    const square = next.map((value, at) => value - along * (across[at] ?? 0));
    const length = Math.sqrt(dot(square, square)) || 1;
    axis = square.map((value) => value / length);
  }
  return axis;
}

function centredSquares(steps: Int32Array): Float64Array {
  const squares = new Float64Array(steps.length);
  let sum = 0;
  for (let at = 0; at < steps.length; at++) {
    squares[at] = steps[at] * steps[at];
    sum += squares[at];
  }
  for (let at = 0; at < steps.length; at++) squares[at] -= sum / steps.length;
  return squares;
}

function weighedSum(rows: Float64Array[], weights: number[]): Float64Array {
  const sums = new Float64Array(rows[0].length);
  for (const [at, row] of rows.entries())
    for (let node = 0; node < row.length; node++) sums[node] += row[node] * weights[at];
  return sums;
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
