import type { StateGraph } from '../state-graph';
import type { Catalogue, PatternFinder } from './catalogue';
import { actionsAlong, actionsAmong, successorsOf } from './neighbours';

export const LARGEST_REGION = 32;
const MOST_PATHS = 8;
const NO_EXIT = -1;

/** The states that an entry leads to without passing an exit. */
interface Spread {
  members: number[];
  /** The member at which it ran out of the entry's reach, or grew too large. */
  leak?: number;
}

/**
 * A region begins where paths fork and ends where they have all met again: edges from outside reach only its entry,
 * and only its exit has edges to the outside. Each entry has its smallest one, of up to `LARGEST_REGION` states.
 */
export function regionFinder(graph: StateGraph, catalogue: Catalogue, predecessors: Int32Array): PatternFinder {
  return (entry) => {
    if (!forksToOwnChildren(graph, entry)) return;
    const regions = possibleExits(graph, entry).flatMap((exit) => {
      const { members, leak } = spread(graph, entry, exit);
      const states = [...members.filter((state) => state !== exit), exit];
      return leak === undefined && isSealed(graph, states, predecessors) ? [states] : [];
    });
    const [states] = regions.sort((one, other) => one.length - other.length);
    if (!states) return;
    const paths = pathsThrough(graph, states).map((path) => actionsAlong(graph, path));
    catalogue.add('region', { states, paths }, actionsAmong(graph, states.slice(0, -1), states));
  };
}

function forksToOwnChildren(graph: StateGraph, entry: number): boolean {
  for (let edge = graph.edgeStart(entry), end = graph.edgeEnd(entry); edge < end; edge++) {
    if (graph.target(edge) !== entry && graph.parent(graph.target(edge)) !== entry) return false;
  }
  return successorsOf(graph, entry).length > 1;
}

/** An exit has to cut the way to the first leak. */
function possibleExits(graph: StateGraph, entry: number): number[] {
  const { members, leak } = spread(graph, entry, NO_EXIT);
  if (leak === undefined) return members.slice(1);
  const exits: number[] = [];
  for (let state = leak; state !== entry; state = graph.parent(state)) exits.push(state);
  return exits;
}

/** Breadth-first like the graph itself, so a state that only the region leads to is first met from its parent. */
function spread(graph: StateGraph, entry: number, exit: number): Spread {
  const members = [entry];
  for (const member of members) {
    if (member === exit) continue;
    if (member >= graph.expanded) return { members, leak: member };
    for (const successor of successorsOf(graph, member)) {
      if (members.includes(successor)) continue;
      if (graph.parent(successor) !== member) return { members, leak: member };
      members.push(successor);
    }
    // What lies beyond the true exit counts too while there is none, so any member may be it.
    if (members.length > LARGEST_REGION) return exit === NO_EXIT ? { members } : { members, leak: member };
  }
  return { members };
}

/** Nothing outside leads past the entry, and every state leads on to the exit. */
function isSealed(graph: StateGraph, states: number[], predecessors: Int32Array): boolean {
  const successors = states.slice(0, -1).map((state) => successorsOf(graph, state));
  const sourcesOf = (state: number): number[] => states.filter((_, index) => successors[index]?.includes(state));
  if (states.slice(1).some((state) => sourcesOf(state).length !== predecessors[state])) return false;
  const leadingOut = new Set(states.slice(-1));
  for (const state of leadingOut) for (const source of sourcesOf(state)) leadingOut.add(source);
  return leadingOut.size === states.length;
}

/** The shortest few paths from entry to exit that pass no state twice. */
function pathsThrough(graph: StateGraph, states: number[]): number[][] {
  const exit = states[states.length - 1];
  const visits = new Map<number, number>();
  const queue = [[states[0]]];
  for (const path of queue) {
    const last = path[path.length - 1];
    for (const next of last === exit ? [] : successorsOf(graph, last)) {
      const visited = visits.get(next) ?? 0;
      if (path.includes(next) || visited === MOST_PATHS) continue;
      visits.set(next, visited + 1);
      queue.push([...path, next]);
    }
  }
  return queue.filter((path) => path.at(-1) === exit);
}
