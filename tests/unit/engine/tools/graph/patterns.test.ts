import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applied, isApplicable } from '../../../../../src-main/engine/task/transition';
import { oneAgentActions } from '../../../../../src-main/engine/tools/graph/allowed-actions';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { findPatterns } from '../../../../../src-main/engine/tools/graph/patterns/patterns';
import { edgesOf, rovers, walkGraph } from './graphs';

it('finds the diamonds of one rover to depth 4', () => {
  const [level] = rovers().levels;
  const graph = generateGraph(level.task, { depth: 4, allowed: oneAgentActions(level, ['rover']) });
  const { groups } = findPatterns(graph, { shapes: ['diamond'], maxInstances: 5 });
  expect(groups.map(({ actions, count, instances }) => [actions, count, instances.length])).toEqual([
    [['move', 'take-image'], 6, 5],
    [['take-image', 'take-sample'], 4, 4],
  ]);
});

/** Every pattern by its definition, from all subsets of the states. */
function byDefinition(graph) {
  const edges = edgesOf(graph).filter(({ from, to }) => from !== to);
  const ids = [...Array(graph.states).keys()];
  const after = (id) => ids.filter((to) => edges.some((edge) => edge.from === id && edge.to === to));
  const before = (id) => ids.filter((from) => after(from).includes(id));
  const subsets = [...Array(1 << ids.length).keys()].map((bits) => ids.filter((id) => bits & (1 << id)));

  const down = edges.filter(({ from, to }) => graph.depth(to) === graph.depth(from) + 1);
  const paths = down.flatMap((a) => down.filter((b) => b.from === a.to).map((b) => [a.from, a.to, b.to]));
  const diamond = paths.flatMap((p) =>
    paths.filter((q) => p[0] === q[0] && p[1] < q[1] && p[2] === q[2]).map((q) => [...p, q[1]]),
  );

  const mutual = subsets.filter((set) => set.every((a) => set.every((b) => a === b || after(a).includes(b))));
  const clique = mutual.filter(
    (set) => set.length > 2 && !mutual.some((more) => more.length > set.length && set.every((id) => more.includes(id))),
  );

  const inner = (id) => id > 0 && before(id).length === 1 && after(id).length === 1 && before(id)[0] !== after(id)[0];
  const onward = (id) => (inner(id) ? [id, ...onward(after(id)[0])] : [id]);
  const chain = ids
    .filter((id) => !inner(id))
    .flatMap((id) =>
      after(id)
        .filter(inner)
        .map((next) => [id, ...onward(next)]),
    );

  const reaches = (from, exit) => {
    const seen = new Set([from]);
    for (const id of seen) for (const next of after(id)) seen.add(next);
    return seen.has(exit);
  };
  const isRegion = (set, entry, exit) =>
    set.every((id) => id === exit || (after(id).every((next) => set.includes(next)) && reaches(id, exit))) &&
    set.every((id) => id === entry || (id > 0 && before(id).every((from) => from !== exit && set.includes(from))));
  const region = ids
    .filter((entry) => after(entry).length > 1)
    .flatMap((entry) =>
      subsets
        .filter((set) => set.includes(entry) && set.some((exit) => exit !== entry && isRegion(set, entry, exit)))
        .sort((a, b) => a.length - b.length)
        .slice(0, 1)
        .map((set) => `${entry}: ${set.length}`),
    );
  return { diamond, clique, chain, region };
}

const sorted = (sets) => sets.map((set) => String(Array.isArray(set) ? set.toSorted() : set)).sort();

it('finds what the definitions give on random graphs, with paths that can be walked', () => {
  const place = fc.nat(6);
  const road = fc.tuple(place, place, fc.constantFrom('forward', 'forward', 'any', 'both'));
  const met = new Set();
  const agrees = (roads) => {
    const graph = walkGraph(
      roads.flatMap(([a, b, way]) =>
        way === 'both'
          ? [
              [a, b],
              [b, a],
            ]
          : [way === 'any' ? [a, b] : [a, b].sort()],
      ),
    );
    const { groups } = findPatterns(graph, { maxInstances: 10_000 });
    for (const [shape, expected] of Object.entries(byDefinition(graph))) {
      const found = groups.filter((group) => group.shape === shape).flatMap(({ instances }) => instances);
      const shown = found.map(({ states }) => (shape === 'region' ? `${states[0]}: ${states.length}` : states));
      expect(sorted(shown), shape).toEqual(sorted(expected));
      for (const { states, paths } of found) {
        met.add(shape);
        expect(paths.length).toBeGreaterThan(shape === 'chain' || shape === 'region' ? 0 : 1);
        for (const path of paths) {
          let state = graph.state(states[0]);
          for (const action of path) {
            expect(isApplicable(graph.task, state, action)).toBe(true);
            state = applied(graph.task, state, action);
          }
          expect(shape === 'clique' ? states : states.slice(-1)).toContain(graph.find(state));
        }
      }
    }
  };
  fc.assert(fc.property(fc.array(road, { minLength: 4, maxLength: 18, size: 'max' }), agrees), {
    seed: 5,
    numRuns: 400,
  });
  expect(met.size).toBe(4);
}, 60_000);
