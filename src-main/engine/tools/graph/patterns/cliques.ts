import type { Job } from '../../../base/job';
import type { StateGraph } from '../state-graph';
import type { Catalogue, PatternFinder } from './catalogue';
import { actionsAlong, actionsAmong, successorsOf } from './neighbours';

const SMALLEST_CLIQUE = 3;
const STEPS_BETWEEN_POLLS = 1024;

/**
 * A clique is a largest set of three states or more in which each leads to every other in one step.
 * Bron and Kerbosch's search with a pivot finds each from its lowest state.
 */
export function cliqueFinder(graph: StateGraph, catalogue: Catalogue, job: Job): PatternFinder {
  let steps = 0;
  let stopped = false;
  const linked = (one: number, other: number): boolean =>
    one !== other && graph.edgeBetween(one, other) >= 0 && graph.edgeBetween(other, one) >= 0;

  function record(members: number[]): void {
    const states = members.toSorted((one, other) => one - other);
    const group = catalogue.groupOf('clique', actionsAmong(graph, states, states));
    if (!catalogue.tally(group)) return;
    group.instances.push({ states, paths: states.slice(1).map((state) => actionsAlong(graph, [states[0], state])) });
  }

  function extend(members: number[], candidates: number[], excluded: number[]): void {
    if (++steps % STEPS_BETWEEN_POLLS === 0) stopped = job.shouldStop();
    if (stopped || members.length + candidates.length < SMALLEST_CLIQUE) return;
    if (candidates.length + excluded.length === 0) record(members);
    const pivot = excluded[0] ?? candidates[0];
    for (const state of candidates.filter((candidate) => !linked(pivot, candidate))) {
      const isNeighbour = (other: number): boolean => linked(state, other);
      candidates.splice(candidates.indexOf(state), 1);
      extend([...members, state], candidates.filter(isNeighbour), excluded.filter(isNeighbour));
      excluded.push(state);
    }
  }

  return (lowest) => {
    const neighbours = successorsOf(graph, lowest).filter((state) => graph.edgeBetween(state, lowest) >= 0);
    const higher = neighbours.filter((state) => state > lowest);
    const lower = neighbours.filter((state) => state < lowest);
    extend([lowest], higher, lower);
  };
}
