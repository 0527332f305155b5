import type { StateGraph } from '../state-graph';
import type { Catalogue, PatternFinder } from './catalogue';
import { actionsAlong, successorsOf } from './neighbours';

/**
 * A chain is a longest path of two steps or more whose inner states each have one state before them and one after.
 * Self-loops do not count.
 */
export function chainFinder(graph: StateGraph, catalogue: Catalogue, predecessors: Int32Array): PatternFinder {
  /** The state after an inner state; -1 for any other. */
  function after(state: number): number {
    if (state === 0 || state >= graph.expanded || predecessors[state] !== 1) return -1;
    const successors = successorsOf(graph, state);
    return successors.length === 1 && successors[0] !== graph.parent(state) ? successors[0] : -1;
  }

  return (firstInner) => {
    if (after(firstInner) < 0 || after(graph.parent(firstInner)) >= 0) return;
    const states = [graph.parent(firstInner)];
    for (let state = firstInner; state >= 0; state = after(state)) states.push(state);
    catalogue.add('chain', { states, paths: [actionsAlong(graph, states)] });
  };
}
