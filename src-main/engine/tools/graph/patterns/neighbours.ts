import type { StateGraph } from '../state-graph';

/** The other states that a state leads to, each once. */
export function successorsOf(graph: StateGraph, state: number): number[] {
  const successors: number[] = [];
  for (let edge = graph.edgeStart(state), end = graph.edgeEnd(state); edge < end; edge++) {
    const target = graph.target(edge);
    if (target !== state && !successors.includes(target)) successors.push(target);
  }
  return successors;
}

/** Counts, for each state, how many other states lead to it. The start has one more, for the way in from outside. */
export function countPredecessors(graph: StateGraph): Int32Array {
  const counts = new Int32Array(graph.states);
  const lastSource = new Int32Array(graph.states).fill(-1);
  counts[0] = 1;
  for (let state = 0; state < graph.states; state++) {
    for (let edge = graph.edgeStart(state), end = graph.edgeEnd(state); edge < end; edge++) {
      const target = graph.target(edge);
      if (target !== state && lastSource[target] !== state) counts[target]++;
      lastSource[target] = state;
    }
  }
  return counts;
}

/** The actions of the edges that lead from one of `sources` to another state among `targets`. */
export function actionsAmong(graph: StateGraph, sources: readonly number[], targets: readonly number[]): number[] {
  const actions: number[] = [];
  for (const source of sources) {
    for (let edge = graph.edgeStart(source), end = graph.edgeEnd(source); edge < end; edge++) {
      if (graph.target(edge) !== source && targets.includes(graph.target(edge))) actions.push(graph.action(edge));
    }
  }
  return actions;
}

/** One action for each step along a row of states. */
export function actionsAlong(graph: StateGraph, states: readonly number[]): number[] {
  return states.slice(1).map((state, step) => graph.action(graph.edgeBetween(states[step], state)));
}
