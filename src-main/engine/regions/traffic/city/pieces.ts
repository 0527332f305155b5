import { type Buckets, bucketsOf, DisjointSets } from './disjoint-sets';
import type { CityPlan } from './plan';

/** The roads of each part of the city that no road joins to another, the largest part first. */
export function piecesOf({ junctions, roads }: CityPlan): number[][] {
  const groups = new DisjointSets(junctions.length);
  for (const { from, to } of roads) groups.join(from, to);
  const pieces = new Map<number, number[]>();
  for (const [index, { from }] of roads.entries()) {
    const piece = pieces.get(groups.of(from));
    if (piece) piece.push(index);
    else pieces.set(groups.of(from), [index]);
  }
  return [...pieces.values()].sort((first, second) => second.length - first.length);
}

/** Returns 1 for each node of the largest strongly connected set. If there is no cycle, all are 0. */
export function largestCircuit(successors: Buckets): Uint8Array {
  const { starts, items } = successors;
  const size = starts.length - 1;
  const predecessors = bucketsOf(size, (add) => {
    for (let node = 0; node < size; node++)
      for (let at = starts[node]; at < starts[node + 1]; at++) add(items[at], node);
  });
  const component = new Int32Array(size).fill(-1);
  let [largest, most] = [-2, 1];
  for (const root of finishingOrder(successors).reverse()) {
    if (component[root] >= 0) continue;
    component[root] = root;
    const members = [root];
    for (const node of members) {
      for (let at = predecessors.starts[node]; at < predecessors.starts[node + 1]; at++) {
        const other = predecessors.items[at];
        if (component[other] >= 0) continue;
        component[other] = root;
        members.push(other);
      }
    }
    if (members.length > most) [largest, most] = [root, members.length];
  }
  return new Uint8Array(size).map((_, node) => Number(component[node] === largest));
}

function finishingOrder({ starts, items }: Buckets): number[] {
  const next = starts.slice(0, -1);
  const isMet = new Uint8Array(next.length);
  const order: number[] = [];
  for (let root = 0; root < next.length; root++) {
    const path = isMet[root] ? [] : [root];
    while (path.length > 0) {
      const node = path[path.length - 1];
      isMet[node] = 1;
      if (next[node] === starts[node + 1]) {
        order.push(node);
        path.pop();
      } else if (!isMet[items[next[node]++]]) path.push(items[next[node] - 1]);
    }
  }
  return order;
}
