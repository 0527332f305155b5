import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ground } from '../../../../../src-main/engine/task/grounding/ground';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { layeredRows } from '../../../../../src-main/engine/tools/graph/layout';
import { graphStatistics } from '../../../../../src-main/engine/tools/graph/statistics/statistics';
import { taskOf } from '../../../support/pddl-text';
import { edgesOf, rovers, walkGraph } from './graphs';

const [level] = rovers().levels;
const NO_PREDICATES = { ...level.level.domain, predicates: [], actions: [] };

it('counts cycles, dead ends and self-loops as reachability does', () => {
  const roads = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 18, size: 'max' });
  const agrees = (edges) => {
    const graph = walkGraph(edges);
    const ids = [...Array(graph.states).keys()];
    const reach = ids.map((id) => new Set([id]));
    for (const seen of reach) for (const id of seen) for (const next of graph.targets(id)) seen.add(next);
    const components = ids.map((id) => ids.filter((other) => reach[id].has(other) && reach[other].has(id)));
    const sizes = components
      .filter((members, id) => members.length > 1 && members[0] === id)
      .map(({ length }) => length);
    expect(graphStatistics(graph, NO_PREDICATES)).toMatchObject({
      cycles: { components: sizes.length, states: sizes.reduce((a, b) => a + b, 0), largest: Math.max(0, ...sizes) },
      deadEnds: reach.filter(({ size }) => size === 1).length,
      selfLoops: edgesOf(graph).filter(({ from, to }) => from === to).length,
    });
  };
  fc.assert(fc.property(roads, agrees), { seed: 2, numRuns: 200 });
});

it('counts the rovers by depth, and the edges that change each predicate', () => {
  const graph = generateGraph(level.task, { depth: 3 });
  const { depths, branching, deadEnds, predicates } = graphStatistics(graph, level.level.domain);
  expect(depths.map(({ states, edges }) => `${states}/${edges}`)).toEqual(['1/6', '6/42', '33/226', '135/0']);
  expect([branching.mean, deadEnds]).toEqual([274 / 40, 0]);
  const changes = edgesOf(graph).map(({ from, to }) => level.changes(graph.state(from), graph.state(to)));
  for (const { name, changed } of predicates) {
    expect(changed, name).toBe(changes.filter((all) => all.some(({ text }) => text.startsWith(`(${name} `))).length);
  }
});

it('counts numbers, reads through derived predicates, and writes that change nothing', () => {
  const { domain, problem } = taskOf(
    `(define (domain tank) (:predicates (low) (touched)) (:functions (fuel)) (:derived (low) (< (fuel) 2))
       (:action fill :precondition (low) :effect (and (touched) (increase (fuel) 1))))`,
    '(define (problem p) (:domain tank) (:init (= (fuel) 0)) (:goal (not (low))))',
  );
  const { predicates, goalStates } = graphStatistics(generateGraph(ground(domain, problem)), domain);
  expect(goalStates).toBe(1);
  expect(predicates.map(({ name, changed, read, written }) => [name, changed, read, written])).toEqual([
    ['fuel', 2, 2, 2],
    ['low', 1, 2, 0],
    ['touched', 1, 0, 2],
  ]);
});

function crossings(layers: number[], links: number[][], rows: ArrayLike<number>) {
  const forward = links.filter(([from, to]) => layers[to] === layers[from] + 1);
  const cross = ([a, b], [c, d]) => layers[a] === layers[c] && rows[a] < rows[c] && rows[b] > rows[d];
  return forward.reduce((sum, one) => sum + forward.filter((other) => cross(one, other)).length, 0);
}

it('lays states out apart, with a fifth fewer crossings than in the order found', () => {
  const graph = generateGraph(level.task, { depth: 3 });
  const ids = [...Array(graph.states).keys()];
  const layers = ids.map((id) => graph.depth(id));
  const links = edgesOf(graph).map(({ from, to }) => [from, to]);
  const rows = layeredRows(layers, links);
  expect(crossings(layers, links, rows)).toBeLessThan(0.8 * crossings(layers, links, ids));
  const tooNear = (a, b) => a < b && layers[a] === layers[b] && Math.abs(rows[a] - rows[b]) < 0.999;
  expect(ids.filter((a) => ids.some((b) => tooNear(a, b)))).toEqual([]);
});

it('untangles a tree completely', () => {
  const layers = [0, 1, 1, 1, 2, 2, 2, 2, 2];
  const links = [0, 0, 0, 3, 1, 2, 3, 1].map((parent, index) => [parent, index + 1]);
  expect(crossings(layers, links, [...layers.keys()])).toBeGreaterThan(0);
  expect(crossings(layers, links, layeredRows(layers, links))).toBe(0);
});
