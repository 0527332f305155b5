/** Who saw an action. The rule is the one that `testimony.ts` states. */

import { throwIfStopped } from '../../../base/job';
import type { Paced } from '../../../base/paced';
import { roundedTime } from '../../../project/clock';
import type { SiteSimulation } from '../site/site-simulation';
import { WORLD_AGENT } from '../site/views';
import { type FinestAction, finestPastOf, MOMENT } from './finest-past';
import { type SeenState, Sight } from './sight';
import { durationsOf } from './testimony';

export interface SiteWitness {
  agent: string;
  /** When the agent first saw the deed, and where it stood. */
  seenAt: number;
  place?: string;
}

/** Returns the world time up to which an action can be seen, if its agent does nothing else before. */
export function lastsUntil({ project }: SiteSimulation, { agent, call, time }: FinestAction): number {
  const seconds = agent === WORLD_AGENT ? 0 : (durationsOf(project).get(call.name) ?? 0);
  return roundedTime(time + Math.max(seconds, MOMENT));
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
    const { agent, call, time, turnId } = action;
    let hasBegun = false;
    for (const turn of past.turns(time, lastsUntil(simulation, action))) {
      throwIfStopped(simulation.job);
      const isFirst = turn.id === turnId;
      hasBegun ||= isFirst;
      if (!hasBegun || turn.isUntold) continue;
      if (!isFirst && (agent === WORLD_AGENT || turn.actionsOf(agent).length > 0)) break;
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
