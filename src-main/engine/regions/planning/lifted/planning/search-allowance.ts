/** How much searching a turn may take, and how long an agent leaves a goal alone after a search for it has failed. */

import type { LiftedModel } from '../model/model';

/** The work that the searches of one turn may take: a fixed amount, and a further amount for each agent. */
const [WORK_PER_TURN, WORK_PER_AGENT] = [10_000, 20];
/** After a search fails, the agent waits one turn for each this much work that the search took. */
const WORK_PER_TURN_OF_REST = 32;
/** The wait is at most this share of a day, which is half an hour. */
const LONGEST_REST = 1 / 48;

export function workOfTurn(agentCount: number): number {
  return WORK_PER_TURN + WORK_PER_AGENT * agentCount;
}

/** How far an agent may search for a plan, beyond trying the direct way. */
export type SearchAllowance = 'full' | 'glance' | 'none';

/**
 * Returns the allowance for the work that is left. Once a turn's work is spent, short searches may take as much again.
 */
export function allowanceOf(workLeft: number, agentCount: number): SearchAllowance {
  return workLeft > 0 ? 'full' : workLeft > -workOfTurn(agentCount) ? 'glance' : 'none';
}

/** Returns the number of turns to wait after a search of this much work has failed. */
export function restAfter(work: number, { project, level }: Pick<LiftedModel, 'project' | 'level'>): number {
  const day = project.settings.clock?.daySeconds ?? Number.POSITIVE_INFINITY;
  return Math.min(work / WORK_PER_TURN_OF_REST, (day * LONGEST_REST) / level.turnSeconds) | 0;
}
