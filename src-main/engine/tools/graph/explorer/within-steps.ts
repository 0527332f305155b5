/** Measures a graph in steps, of which a macro takes several, so that a level with macros compares with one without. */

import { StateGraph } from '../state-graph';
import type { ComparedGraph } from './views';

export interface GraphWithinSteps {
  /** The part of the graph that lies within the steps. */
  graph: StateGraph;
  totals: ComparedGraph['totals'];
  /** The states of that part from which the whole graph goes on, or may. */
  rim: Set<number>;
}

/**
 * Cuts a graph down to what `most` steps reach. `lengths` gives each action's steps, at least 1. The graph must be
 * complete, or generated to the depth `most`.
 */
export function withinSteps(whole: StateGraph, lengths: readonly number[], most: number): GraphWithinSteps {
  const { distances, totals } = measure(whole, lengths, most);
  const graph = new StateGraph(whole.task, whole.state(0));
  const rim = new Set<number>();
  while (!graph.complete) {
    const id = whole.find(graph.state(graph.expanded));
    if (id >= whole.expanded) rim.add(graph.expanded);
    for (let edge = whole.edgeStart(id); edge < whole.edgeEnd(id); edge++) {
      const action = whole.action(edge);
      if (distances[id] + lengths[action] <= most) graph.addEdge(action, whole.state(whole.target(edge)));
      else rim.add(graph.expanded);
    }
    graph.closeState();
  }
  return { graph, totals, rim };
}

/** Finds the fewest steps to each state, by Dijkstra's algorithm with a bucket for each distance. */
function measure(
  graph: StateGraph,
  lengths: readonly number[],
  most: number,
): { distances: Float64Array; totals: ComparedGraph['totals'] } {
  const distances = new Float64Array(graph.states).fill(Number.POSITIVE_INFINITY);
  /** For each distance, the targets of the edges that end there. The start is reached by no edge. */
  const arrivals = Array.from({ length: most + 1 }, (_, distance): number[] => (distance === 0 ? [0] : []));
  let [states, edges] = [0, -1];
  const totals = arrivals.map((targets, distance) => {
    edges += targets.length;
    for (const id of targets) {
      if (distances[id] <= distance) continue;
      distances[id] = distance;
      states++;
      for (let edge = graph.edgeStart(id); edge < graph.edgeEnd(id); edge++) {
        arrivals.at(distance + lengths[graph.action(edge)])?.push(graph.target(edge));
      }
    }
    return { states, edges };
  });
  return { distances, totals };
}
