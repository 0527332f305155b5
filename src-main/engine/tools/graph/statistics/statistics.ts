import { type Job, UNWATCHED } from '../../../base/job';
import type { Domain } from '../../../pddl/model';
import { satisfies } from '../../../task/transition';
import type { StateGraph } from '../state-graph';
import { type Cycles, findCycles } from './cycles';
import { type PredicateUse, predicateUse } from './predicate-use';

export interface GraphStatistics {
  /** From depth 0: the states at that depth, and the edges that leave them. */
  depths: { states: number; edges: number }[];
  /** Edges for each expanded state. */
  branching: { mean: number; most: number };
  /** Expanded states that no action leaves. */
  deadEnds: number;
  goalStates: number;
  selfLoops: number;
  cycles: Cycles;
  predicates: PredicateUse[];
}

/** Summarises a graph, in time linear in its edges. Throws a `LimitError` if the job is stopped. */
export function graphStatistics(graph: StateGraph, domain: Domain, job: Job = UNWATCHED): GraphStatistics {
  const depths = depthCounts(graph);
  const predicates = predicateUse(graph, domain, job);
  return { depths, ...edgeCounts(graph), goalStates: countGoalStates(graph), cycles: findCycles(graph), predicates };
}

export function depthCounts(graph: StateGraph): GraphStatistics['depths'] {
  return graph.layers.map((first, depth) => {
    const next = graph.layerStart(depth + 1);
    return { states: next - first, edges: graph.edgeEnd(next - 1) - graph.edgeStart(first) };
  });
}

function edgeCounts(graph: StateGraph): Pick<GraphStatistics, 'branching' | 'deadEnds' | 'selfLoops'> {
  let [most, deadEnds, selfLoops] = [0, 0, 0];
  for (let state = 0; state < graph.states; state++) {
    const start = graph.edgeStart(state);
    const end = graph.edgeEnd(state);
    let loops = 0;
    for (let edge = start; edge < end; edge++) if (graph.target(edge) === state) loops++;
    selfLoops += loops;
    most = Math.max(most, end - start);
    if (state < graph.expanded && loops === end - start) deadEnds++;
  }
  const mean = graph.expanded === 0 ? 0 : graph.edgeStart(graph.expanded) / graph.expanded;
  return { branching: { mean, most }, deadEnds, selfLoops };
}

function countGoalStates(graph: StateGraph): number {
  const { task } = graph;
  if (!task.goal) return 0;
  const state = new Int32Array(task.words);
  let count = 0;
  for (let id = 0; id < graph.states; id++) if (satisfies(task, graph.state(id, state), task.goal)) count++;
  return count;
}
