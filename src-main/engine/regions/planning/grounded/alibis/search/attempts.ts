import { LimitError } from '../../../../../base/job';
import type { Paced } from '../../../../../base/paced';
import type { RefinementSettings } from '../../../../../project/settings/schema';
import type { Planner, SearchRequest } from '../../../../../search/planner';
import type { State } from '../../../../../task/task';

/** Best-first search looks for a shortest alibi among this many states. After that, any alibi will do. */
const OPTIMAL_STATES = 4000;

/** Why a search found no plan: none exists, or a limit ended the search. */
export type NoRoute = 'impossible' | 'undecided';

/** Lists the searches to try for an alibi, in order. */
export function attemptsFor({ search }: RefinementSettings, maxStates: number): SearchRequest[] {
  if (search === 'breadth-first') return [{ algorithm: 'breadth-first', maxStates }];
  return [
    { algorithm: 'astar', optimal: true, maxStates: Math.min(maxStates, OPTIMAL_STATES) },
    { algorithm: 'weighted-astar', heuristic: 'ff', maxStates },
  ];
}

/** Runs the attempts in order, and returns the result of the first one that is not ended by a limit. */
export function* firstAnswer(
  planner: Planner,
  attempts: readonly SearchRequest[],
  request: SearchRequest,
): Paced<{ plan: number[]; end: State } | NoRoute> {
  for (const attempt of attempts) {
    const outcome = yield* planner.searching({ ...request, ...attempt });
    if (outcome.status === 'solved') return outcome;
    if (outcome.status === 'unsolvable') return 'impossible';
    if (outcome.limit === 'stopped') throw new LimitError('stopped', 'stopped while searching for an alibi');
    if (outcome.limit === 'depth') break;
  }
  return 'undecided';
}
