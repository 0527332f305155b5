import { expect, test } from 'vitest';
import { BestFirstSearch } from '../../../../src-main/engine/search/algorithms/best-first';
import { BreadthFirstSearch } from '../../../../src-main/engine/search/algorithms/breadth-first';
import { GreedySearch } from '../../../../src-main/engine/search/algorithms/greedy';
import type { Search } from '../../../../src-main/engine/search/algorithms/search';
import { CostQueue } from '../../../../src-main/engine/search/heuristics/cost-queue';
import { OpenList } from '../../../../src-main/engine/search/space/open-list';
import type { Space } from '../../../../src-main/engine/search/space/space';

type Edge = [from: number, to: number, cost: number];

/** A graph from node 0, whose actions are its edges. */
function graph(edges: Edge[], goal: number): Space {
  const actions = new Int32Array(edges.length);
  return {
    start: Int32Array.of(0),
    actions,
    isGoal: (state) => state[0] === goal,
    expand(state) {
      const leaving = [...edges.keys()].filter((edge) => edges[edge][0] === state[0]);
      actions.set(leaving);
      return leaving.length;
    },
    apply(_, edge, next) {
      next[0] = edges[edge][1];
      return true;
    },
    cost: (_, edge) => edges[edge][2],
  };
}

const table = (estimates: number[]) => ({ work: 0, estimate: (state: Int32Array) => estimates[state[0]] });

function finish(search: Search) {
  let status = search.step();
  while (status === 'running') status = search.step();
  return status === 'solved' ? search.plan() : search.wasCut ? 'cut' : status;
}

const DETOUR: Edge[] = [
  [0, 3, 10],
  [0, 1, 1],
  [1, 2, 1],
  [2, 3, 5],
  [2, 3, 1],
];

test('breadth-first takes the fewest steps, and A* the cheapest of parallel edges', () => {
  expect(finish(new BreadthFirstSearch(graph(DETOUR, 3)))).toEqual([0]);
  expect(finish(new BestFirstSearch(graph(DETOUR, 3), { weight: 1 }))).toEqual([1, 2, 4]);
});

test('A* opens a state again when an inconsistent estimate hid the cheap way to it', () => {
  const edges: Edge[] = [
    [0, 1, 1],
    [0, 2, 3],
    [1, 2, 1],
    [2, 3, 5],
  ];
  expect(finish(new BestFirstSearch(graph(edges, 3), { weight: 1, heuristic: table([0, 6, 0, 0]) }))).toEqual([
    0, 2, 3,
  ]);
});

test('a weight trades cost for speed', () => {
  const search = new BestFirstSearch(graph(DETOUR, 3), { weight: 5, heuristic: table([3, 2, 1, 0]) });
  expect(finish(search)).toEqual([0]);
});

test('greedy search follows preferred steps first, and still tries the others', () => {
  const edges: Edge[] = [
    [0, 1, 1],
    [0, 2, 1],
    [1, 3, 1],
    [2, 3, 1],
  ];
  const heuristic = { ...table([2, 1, 1, 0]), prefers: (edge: number) => edge % 2 === 1 };
  expect(finish(new GreedySearch(graph(edges, 3), heuristic))).toEqual([1, 3]);
  expect(finish(new GreedySearch(graph(edges.slice(0, 3), 3), heuristic))).toEqual([0, 2]);
});

test('a depth limit is a cut only where it hides a state', () => {
  const ring: Edge[] = [
    [0, 1, 1],
    [1, 2, 1],
    [2, 0, 1],
  ];
  for (const [depthLimit, result] of [
    [1, 'cut'],
    [2, 'exhausted'],
  ] as const) {
    expect(finish(new BreadthFirstSearch(graph(ring, 9), depthLimit))).toBe(result);
    expect(finish(new BestFirstSearch(graph(ring, 9), { weight: 1, depthLimit }))).toBe(result);
  }
});

test('the open list and the cost queue pop in sorted order', () => {
  const entries = Array.from({ length: 40_000 }, (_, item) => ({ key: (item * 7919) % 3001, tie: item % 3, item }));
  const open = new OpenList();
  const queue = new CostQueue();
  for (const { key, tie, item } of entries) {
    open.push(key / 4, tie, item);
    queue.push(key, item);
  }
  const sorted = entries.toSorted((a, b) => a.key - b.key || a.tie - b.tie);
  expect(sorted.map(() => open.pop()).join()).toBe(sorted.map(({ item }) => item).join());
  expect(sorted.map(() => entries[queue.pop()].key).join()).toBe(sorted.map(({ key }) => key).join());
  expect([open.isEmpty, queue.pop()]).toEqual([true, -1]);
});
