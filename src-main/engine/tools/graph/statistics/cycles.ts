import type { StateGraph } from '../state-graph';

export interface Cycles {
  /** Largest sets of two states or more in which each leads to every other. */
  components: number;
  /** The states in them. */
  states: number;
  largest: number;
}

const FINISHED = 0x7fffffff;

/** Pearce's variant of Tarjan's search for strongly connected components, without recursion. */
export function findCycles(graph: StateGraph): Cycles {
  const cycles: Cycles = { components: 0, states: 0, largest: 0 };
  // `rank` is 0 before a state is met, then the lowest rank that it is known to reach.
  const rank = new Int32Array(graph.states);
  const reachesLower = new Uint8Array(graph.states);
  // The search's path grows from the start of `stack`, and states that wait for their component from its end.
  const stack = new Int32Array(graph.states);
  const nextEdge = new Int32Array(graph.states);
  let top = 0;
  let waiting = graph.states;
  let met = 1;
  rank[0] = met;

  function closeComponent(root: number): void {
    let size = 1;
    for (; waiting < graph.states && rank[stack[waiting]] >= rank[root]; size++) rank[stack[waiting++]] = FINISHED;
    rank[root] = FINISHED;
    if (size === 1) return;
    cycles.components++;
    cycles.states += size;
    cycles.largest = Math.max(cycles.largest, size);
  }

  while (top >= 0) {
    const state = stack[top];
    if (nextEdge[top] === graph.edgeEnd(state)) {
      top--;
      if (reachesLower[state]) stack[--waiting] = state;
      else closeComponent(state);
      continue;
    }
    const target = graph.target(nextEdge[top]);
    if (rank[target] === 0) {
      rank[target] = ++met;
      stack[++top] = target;
      nextEdge[top] = graph.edgeStart(target);
      continue;
    }
    if (rank[target] < rank[state]) {
      rank[state] = rank[target];
      reachesLower[state] = 1;
    }
    nextEdge[top]++;
  }
  return cycles;
}
