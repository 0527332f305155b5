/** Who saw an action. The rule is the one that `testimony.ts` states. */

import { throwIfStopped } from '../../../base/job';
import type { Paced } from '../../../base/paced';
import type { FinestAction, SeenState } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';
import { WORLD_AGENT } from '../site/views';
import { finestPastOf } from './finest-past-of';
import { Sight } from './sight';

export interface SiteWitness {
  agent: string;
  /** When the agent first saw the deed, and where it stood. */
  seenAt: number;
  place?: string;
}

/**
 * Lists the others who saw any of some actions, which must be in order. The earliest witness comes first. It pauses
 * after each turn, and never changes the run.
 */
export function* witnessesAt(simulation: SiteSimulation, actions: readonly FinestAction[]): Paced<SiteWitness[]> {
  const past = finestPastOf(simulation);
  const sight = new Sight(simulation);
  const found = new Map<string, SiteWitness>();
  const add = (agents: Set<string>, state: SeenState, seenAt: number): void => {
    for (const agent of [...agents].sort())
      if (!found.has(agent)) found.set(agent, { agent, seenAt, place: sight.placeOf(state, agent) });
  };
  for (const action of actions) {
    const { agent, call, time, entry, lastsUntil } = action;
    let hasBegun = false;
    for (const turn of past.turns(time, lastsUntil)) {
      throwIfStopped(simulation.job);
      const isFirst = turn.id === entry;
      hasBegun ||= isFirst;
      if (!hasBegun || turn.isUntold) continue;
      if (!isFirst && (turn.start >= lastsUntil || turn.actionsOf(agent).length > 0)) break;
      if (!isFirst && turn.start === turn.end) continue;
      const before = turn.before();
      add(agent === WORLD_AGENT ? sight.onlookers(before, call) : sight.seeing(before, agent), before, turn.start);
      if (isFirst && sight.moves(call, agent)) {
        const after = turn.after();
        add(sight.seeing(after, agent), after, turn.start);
      }
      yield;
    }
  }
  return [...found.values()];
}
