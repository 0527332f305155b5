/**
 * This folder builds the graph of a level's reachable states, and `generateGraph` is its entry. `patterns/` finds
 * repeated shapes in a graph, `statistics/` summarises it, `export/` writes it out, and `explorer/` picks the part that
 * the window shows.
 */

import { type Job, UNWATCHED } from '../../base/job';
import { SuccessorGenerator } from '../../task/successors';
import type { State, Task } from '../../task/task';
import { applyInPlace } from '../../task/transition';
import { type GraphLimit, StateGraph } from './state-graph';

export type { StateGraph };

export const DEFAULT_MAX_STATES = 2_000_000;
export const DEFAULT_MAX_BYTES = 1 << 30;
const EDGES_BETWEEN_POLLS = 4096;

export interface GraphOptions {
  /** The task's initial state by default. */
  start?: State;
  /** The most actions from the start. The states at this depth are found but not expanded. */
  depth?: number;
  maxStates?: number;
  maxBytes?: number;
  /** Gives every path its own states, so that no two meet. */
  tree?: boolean;
  /** Holds 0 for each action that must not be used. */
  allowed?: Uint8Array;
  job?: Job;
}

/**
 * Explores a task breadth first. If it is stopped or exceeds its budget, it returns the graph so far, with its `limit`
 * set.
 */
export function generateGraph(task: Task, options: GraphOptions = {}): StateGraph {
  const graph = new StateGraph(task, options.start ?? task.initial, options.tree);
  graph.limit = explore(graph, options);
  return graph;
}

export function allowedSuccessors(task: Task, allowed: Uint8Array | undefined): SuccessorGenerator {
  return new SuccessorGenerator(task, allowed && [...task.actions.keys()].filter((action) => allowed[action]));
}

function explore(graph: StateGraph, options: GraphOptions): GraphLimit | undefined {
  const { depth = Number.POSITIVE_INFINITY, maxStates = DEFAULT_MAX_STATES } = options;
  const { maxBytes = DEFAULT_MAX_BYTES, job = UNWATCHED } = options;
  const { task } = graph;
  const successors = allowedSuccessors(task, options.allowed);
  const actions = new Int32Array(task.actions.length);
  const state = new Int32Array(task.words);
  const next = new Int32Array(task.words);
  let nextPoll = 0;
  while (!graph.complete) {
    if (graph.expanded >= graph.layerStart(depth)) return 'depth';
    if (graph.edges >= nextPoll) {
      nextPoll = graph.edges + EDGES_BETWEEN_POLLS;
      if (job.shouldStop()) return 'stopped';
      if (graph.bytes > maxBytes) return 'memory';
      job.report({ label: progressLabel(graph) });
    }
    const count = successors.applicable(graph.state(graph.expanded, state), actions);
    for (let index = 0; index < count; index++) {
      for (let word = 0; word < state.length; word++) next[word] = state[word];
      applyInPlace(task, next, actions[index]);
      if (graph.states >= maxStates && (graph.isTree || graph.find(next) < 0)) return 'states';
      graph.addEdge(actions[index], next);
    }
    graph.closeState();
  }
  return undefined;
}

function progressLabel({ states, layers }: StateGraph): string {
  return `Generating: ${states.toLocaleString('en-US')} states, depth ${layers.length - 1}`;
}
