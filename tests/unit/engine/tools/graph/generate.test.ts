import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Interpreter } from '../../../../../src-main/engine/pddl/interpreter/interpreter';
import { ground } from '../../../../../src-main/engine/task/grounding/ground';
import { applied } from '../../../../../src-main/engine/task/transition';
import { oneAgentActions } from '../../../../../src-main/engine/tools/graph/allowed-actions';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { stateText } from '../../../support/brute-force';
import { IPC, taskOf, textOf } from '../../../support/pddl-text';
import { edgesOf, rovers, walkGraph } from './graphs';

const [level] = rovers().levels;

describe('the rovers at level 1', () => {
  it.each([
    [1, 7, 6],
    [2, 40, 48],
    [3, 175, 274],
    [4, 668, 1220],
    [9, 89_822, 273_638],
  ])('have to depth %i %i states and %i edges', (depth, states, edges) => {
    expect(generateGraph(level.task, { depth })).toMatchObject({ states, edges, complete: false, limit: 'depth' });
  });

  it('have fewer states with one rover', () => {
    const allowed = oneAgentActions(level, ['rover']);
    expect([1, 2, 3, 4].map((depth) => generateGraph(level.task, { depth, allowed }).states)).toEqual([4, 16, 49, 138]);
  });

  it('have on each edge the action that leads along it', () => {
    const graph = generateGraph(level.task, { depth: 3 });
    for (const { from, to, action } of edgesOf(graph)) {
      expect(applied(level.task, graph.state(from), action)).toEqual(graph.state(to));
      expect(graph.depth(to)).toBeLessThanOrEqual(graph.depth(from) + 1);
    }
  });

  it('have as a tree one node for each path of the interpreter', () => {
    const interpreter = new Interpreter(level.level.domain, level.level.problem);
    const tree = generateGraph(level.task, { depth: 2, tree: true });
    const after = (state) => interpreter.applicableActions(state).map((call) => interpreter.apply(state, call).state);
    const leaves = after(interpreter.state(level.level.problem)).flatMap(after).map(stateText);
    const ids = Array.from({ length: tree.states - tree.layers[2] }, (_, index) => tree.layers[2] + index);
    expect(ids.map((id) => stateText(level.interpret(tree.state(id)).named)).sort()).toEqual(leaves.sort());
    expect(tree.edges).toBe(tree.states - 1);
  });
});

describe('limits', () => {
  const ring: [number, number][] = [
    [0, 1],
    [0, 2],
    [1, 2],
    [2, 0],
  ];

  it('are not met by a budget that just holds the graph', () => {
    expect(walkGraph(ring, { maxStates: 3 })).toMatchObject({ states: 3, edges: 4, complete: true, limit: undefined });
  });

  it('keep the edge to every state that was found', () => {
    expect(walkGraph(ring, { maxStates: 2 })).toMatchObject({ states: 2, edges: 1, expanded: 0, limit: 'states' });
    expect(walkGraph(ring, { depth: 0 })).toMatchObject({ states: 1, edges: 0, limit: 'depth' });
  });

  it('end an endless tree', () => {
    expect(walkGraph(ring, { tree: true, maxBytes: 500_000 }).limit).toBe('memory');
    let polls = 0;
    const graph = walkGraph(ring, { tree: true, job: { shouldStop: () => ++polls > 2, report: () => {} } });
    expect(graph.limit).toBe('stopped');
    expect(graph.states).toBeGreaterThan(1000);
  });
});

it('finds the known numbers of reachable states', ({ skip }) => {
  skip(!existsSync(IPC), 'the competition tasks are absent');
  for (const known of JSON.parse(textOf(IPC, 'reachable.json'))) {
    if (known.reachableStates > 200_000) continue;
    const { domain, problem } = taskOf(textOf(IPC, known.domain), textOf(IPC, known.problem));
    expect(generateGraph(ground(domain, problem))).toMatchObject({ states: known.reachableStates, complete: true });
  }
}, 60_000);
