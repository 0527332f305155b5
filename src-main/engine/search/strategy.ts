import type { HeuristicFactory } from './action-set';
import { BestFirstSearch } from './algorithms/best-first';
import { BreadthFirstSearch } from './algorithms/breadth-first';
import { GreedySearch } from './algorithms/greedy';
import type { Search } from './algorithms/search';
import type { PortfolioEntry } from './race';
import {
  type Algorithm,
  type HeuristicName,
  type SearchRequest,
  type Strategy,
  UnsupportedSearch,
} from './space/request';
import type { Space } from './space/space';

const DEFAULT_WEIGHT = 2;
/** With a depth limit, greedy search is weighted A* over steps with this weight: it has to revisit states. */
const GREEDY_WEIGHT = 1024;
const ADMISSIBLE: readonly HeuristicName[] = ['blind', 'hmax', 'lmcut'];
/** The work that LM-cut does alone before blind search joins it. */
const HEAD_START = 10_000_000;
/** Blind search misses the cache more, so this share of the work is about half of the time. */
const BLIND_SHARE = 0.6;

/** Lookahead solves most easy tasks within this work or this many estimates, before landmarks would pay off. */
const HASTY_WORK = 1_000_000;
const HASTY_ESTIMATES = 100;
/** The share of the work that the lookahead search keeps after that, relative to the search with landmarks. */
const HASTY_SHARE = 0.33;

export function algorithmOf({ algorithm, weight, optimal }: Strategy): Algorithm {
  return algorithm ?? (weight !== undefined ? 'weighted-astar' : optimal ? 'astar' : 'greedy');
}

/** Throws unless the strategy finds cheapest plans. `isUniform` says whether all actions cost the same. */
export function requireOptimal(strategy: Strategy, isUniform: () => boolean): void {
  const { heuristic, weight } = strategy;
  const algorithm = algorithmOf(strategy);
  if (algorithm === 'breadth-first') {
    if (isUniform()) return;
    throw new UnsupportedSearch('breadth-first search finds the shortest plan, which here may not be the cheapest');
  }
  if (algorithm === 'greedy' || (algorithm === 'weighted-astar' && (weight ?? DEFAULT_WEIGHT) > 1)) {
    throw new UnsupportedSearch(`${algorithm} search cannot promise an optimal plan; use astar`);
  }
  if (heuristic && !ADMISSIBLE.includes(heuristic)) {
    throw new UnsupportedSearch(`${heuristic} may overestimate; an optimal plan needs one of ${ADMISSIBLE.join(', ')}`);
  }
}

/** The searches to run for a request. */
export function entriesFor(request: SearchRequest, space: Space, estimator: HeuristicFactory): PortfolioEntry[] {
  const { heuristic, depthLimit, costs = 'task' } = request;
  const algorithm = algorithmOf(request);
  const alone = (create: () => Search): PortfolioEntry[] => [{ create, share: 1, delay: 0 }];
  const bestFirst = (name: HeuristicName, weight: number, countsSteps = false): Search =>
    new BestFirstSearch(space, {
      heuristic: name === 'blind' ? undefined : estimator.heuristic(name, countsSteps ? 'steps' : costs),
      weight,
      countsSteps,
      depthLimit,
    });
  if (algorithm === 'breadth-first') return alone(() => new BreadthFirstSearch(space, depthLimit));
  if (algorithm === 'weighted-astar') {
    return alone(() => bestFirst(heuristic ?? (request.optimal ? 'lmcut' : 'ff'), request.weight ?? DEFAULT_WEIGHT));
  }
  if (algorithm === 'astar') {
    if (heuristic) return alone(() => bestFirst(heuristic, 1));
    // Where LM-cut prunes little, as under symmetry or with many conditional effects, blind search is far faster.
    return [
      ...alone(() => bestFirst('lmcut', 1)),
      { create: () => bestFirst('blind', 1), share: BLIND_SHARE, delay: HEAD_START },
    ];
  }
  if (depthLimit !== undefined) return alone(() => bestFirst(heuristic ?? 'ff', GREEDY_WEIGHT, true));
  if (heuristic) return alone(() => new GreedySearch(space, estimator.heuristic(heuristic, 'steps')));
  const hasty = (): Search => {
    const [relaxedPlan, lookahead] = estimator.withLookahead();
    return new GreedySearch(space, relaxedPlan, [], lookahead);
  };
  // It breaks FF's ties another way, so that the two rarely stall on the same plateau.
  const guided = (): Search =>
    new GreedySearch(space, estimator.heuristic('ff', 'steps', 1), estimator.guides(space.start));
  return [
    { create: hasty, share: HASTY_SHARE, delay: 0 },
    {
      create: guided,
      share: 1,
      delay: Math.max(HASTY_WORK, HASTY_ESTIMATES * estimator.workPerEstimate) / HASTY_SHARE,
    },
  ];
}
