import { type Job, UNWATCHED } from '../../../base/job';
import type { StateGraph } from '../state-graph';
import { Catalogue, PATTERN_SHAPES, type PatternGroup, type PatternShape } from './catalogue';
import { chainFinder } from './chains';
import { cliqueFinder } from './cliques';
import { diamondFinder } from './diamonds';
import { countPredecessors } from './neighbours';
import { regionFinder } from './regions';

export type { Pattern, PatternGroup, PatternShape } from './catalogue';

const STATES_BETWEEN_POLLS = 256;

export interface PatternOptions {
  /** The shapes to look for. The default is all of them. */
  shapes?: readonly PatternShape[];
  /** How many instances each group keeps, nearest the start first; 200 by default. All are counted. */
  maxInstances?: number;
  job?: Job;
}

export interface Patterns {
  /** The groups, ordered by shape and then with the commonest first. */
  groups: PatternGroup[];
  /** False where the job was stopped, so that the counts are too low. */
  complete: boolean;
}

/** Names a group in the panel and in exports, as `diamond: move + take-image`. */
export function groupName({ shape, actions }: PatternGroup): string {
  return `${shape}: ${actions.join(' + ')}`;
}

/** Finds the patterns among the edges that the graph has, grouped by shape and by the names of their actions. */
export function findPatterns(graph: StateGraph, options: PatternOptions = {}): Patterns {
  const { shapes = PATTERN_SHAPES, maxInstances = 200, job = UNWATCHED } = options;
  const catalogue = new Catalogue(graph.task, maxInstances);
  const predecessors = countPredecessors(graph);
  const finders = {
    diamond: diamondFinder(graph, catalogue),
    region: regionFinder(graph, catalogue, predecessors),
    chain: chainFinder(graph, catalogue, predecessors),
    clique: cliqueFinder(graph, catalogue, job),
  };
  const wanted = shapes.map((shape) => finders[shape]);
  const end = Math.min(graph.states, graph.expanded + 1);
  for (let state = 0; state < end; state++) {
    if (state % STATES_BETWEEN_POLLS === 0) {
      if (job.shouldStop()) break;
      job.report({ label: 'Finding patterns', fraction: state / end });
    }
    for (const findFrom of wanted) findFrom(state);
  }
  return { groups: catalogue.groups(), complete: !job.shouldStop() };
}
