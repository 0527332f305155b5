const SWEEPS = 6;

/** An edge between two nodes, by their indices. */
export type LayoutEdge = readonly [from: number, to: number];

/**
 * Places the nodes of a layered graph: by node, a row within its layer, at least 1 from every other there.
 * Barycentre sweeps order the layers for few crossings; each node then moves towards its neighbours.
 */
export function layeredRows(layerOf: readonly number[], links: readonly LayoutEdge[]): Float64Array {
  const numbers = [...new Set(layerOf)].sort((one, other) => one - other);
  const indexOf = new Map(numbers.map((number, index) => [number, index]));
  const layers = numbers.map((): number[] => []);
  for (const [node, number] of layerOf.entries()) layers[indexOf.get(number) ?? 0].push(node);
  const [left, right] = [layerOf.map((): number[] => []), layerOf.map((): number[] => [])];
  for (const [from, to] of links) {
    if (Math.abs(layerOf[from] - layerOf[to]) !== 1) continue;
    const [earlier, later] = layerOf[from] < layerOf[to] ? [from, to] : [to, from];
    right[earlier].push(later);
    left[later].push(earlier);
  }
  const drawing = { layers, left, right, rows: new Float64Array(layerOf.length) };
  reduceCrossings(drawing);
  straighten(drawing);
  return drawing.rows;
}

interface Drawing {
  layers: number[][];
  /** For each node, its neighbours in the layer before and in the layer after. */
  left: number[][];
  right: number[][];
  rows: Float64Array;
}

function reduceCrossings(drawing: Drawing): void {
  const { layers, left, right, rows } = drawing;
  const number = (layer: number[]): void => {
    for (const [row, node] of layer.entries()) rows[node] = row;
  };
  layers.forEach(number);
  let best = { rows: rows.slice(), crossings: countCrossings(drawing) };
  for (let sweep = 0; sweep < 2 * SWEEPS && best.crossings > 0; sweep++) {
    const rightwards = sweep % 2 === 0;
    for (const layer of rightwards ? layers : layers.toReversed()) {
      const wishes = wishedRows(layer, rightwards ? left : right, rows);
      number(layer.sort((one, other) => wishes[rows[one]] - wishes[rows[other]]));
    }
    const crossings = countCrossings(drawing);
    if (crossings < best.crossings) best = { rows: rows.slice(), crossings };
  }
  rows.set(best.rows);
  for (const layer of layers) layer.sort((one, other) => rows[one] - rows[other]);
}

/** In the layer's order: the mean row of each node's neighbours. A node without any stays by the one before it. */
function wishedRows(layer: number[], neighbours: number[][], rows: Float64Array): number[] {
  const means = layer.map(
    (node) => neighbours[node].reduce((sum, other) => sum + rows[other], 0) / neighbours[node].length,
  );
  let last = means.find(Number.isFinite) ?? 0;
  return means.map((mean) => {
    if (Number.isFinite(mean)) last = mean;
    return last;
  });
}

/** Counts the inversions among the edges' ends in a Fenwick tree. */
function countCrossings({ layers, right, rows }: Drawing): number {
  let crossings = 0;
  for (let index = 1; index < layers.length; index++) {
    const tree = new Int32Array(layers[index].length + 1);
    const ends = layers[index - 1].flatMap((node) => right[node].map((to) => rows[to]).sort((a, b) => a - b));
    for (const [entered, row] of ends.entries()) {
      crossings += entered;
      for (let at = row + 1; at > 0; at -= at & -at) crossings -= tree[at];
      for (let at = row + 1; at < tree.length; at += at & -at) tree[at]++;
    }
  }
  return crossings;
}

/** The widest layer stays packed, and the others follow it outwards. */
function straighten({ layers, left, right, rows }: Drawing): void {
  const widest = layers.reduce((best, layer, index) => (layer.length > layers[best].length ? index : best), 0);
  const place = (layer: number[], neighbours: number[][]): void => {
    for (const [index, row] of spacedRows(wishedRows(layer, neighbours, rows)).entries()) rows[layer[index]] = row;
  };
  for (const layer of layers.slice(0, widest).reverse()) place(layer, right);
  for (const layer of layers.slice(widest + 1)) place(layer, left);
}

/** The rows nearest to the wishes that keep their order and a distance of 1, by pooling adjacent violators. */
function spacedRows(wishes: number[]): number[] {
  const pools: { sum: number; count: number }[] = [];
  for (const [index, wish] of wishes.entries()) {
    const pool = { sum: wish - index, count: 1 };
    for (let last = pools.at(-1); last && last.sum / last.count > pool.sum / pool.count; last = pools.at(-1)) {
      pool.sum += last.sum;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
  }
  return pools.flatMap(({ sum, count }) => new Array<number>(count).fill(sum / count)).map((row, index) => row + index);
}

/** The distance between layers, which grows so that a tall drawing stays about as wide as it is high. */
export function layerPitch(narrowest: number, height: number, layers: number): number {
  return Math.round(Math.max(narrowest, height / layers));
}
