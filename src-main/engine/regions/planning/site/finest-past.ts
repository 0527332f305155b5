/** The finest story of a site, turn by turn, as witnesses are questioned about it. Each kind of site has a reader. */

import type { Call } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { Project } from '../../../project/project';
import type { SiteState } from './site-state';
import { WORLD_AGENT } from './views';

/** What sight needs of a state of the finest level. */
export interface SeenState extends Pick<SiteState, 'bindings'> {
  /** On a crowd map, tells whether an agent's body is between two places. */
  isOnTheWay?(agent: string): boolean;
}

/** An action of the finest level that has happened. */
export interface FinestAction {
  agent: string;
  call: Call;
  /** When it began, the `id` of the `FinestTurn` in which it did, and the turn of the history that shows it. */
  time: number;
  entry: number;
  turnId: number;
  /** The time up to which it keeps its agent busy, unless that does something else before. */
  lastsUntil: number;
}

/**
 * One turn of the finest level, or one action that was done at once and so took no time. A state is valid only until
 * the next is asked for.
 */
export interface FinestTurn {
  /** It is absent for a turn in which nobody acted and which the history leaves out. */
  id?: number;
  /** The id of the history's turn that shows it, where that is not `id`. */
  shownId?: number;
  start: number;
  end: number;
  /** The agent of an action that was done at once. */
  actor?: string;
  /** True if an anchor stands in for what happened in this time. */
  isUntold?: boolean;
  before(): SeenState;
  after(): SeenState;
  /** Lists the actions that an agent, or `WORLD_AGENT`, began in this turn. */
  actionsOf(agent: string): readonly Call[];
}

export interface FinestPast {
  /**
   * Lists in order the turn that holds `from`, the later ones that begin before `to`, and the actions that were done at
   * once from `from` to `to`, both included. With `around`, a state need not give the exact place of other agents,
   * as long as it tells who shares the place of that one.
   */
  turns(from: number, to: number, around?: string): Iterable<FinestTurn>;
  /** Tells whether an agent may have been at the site in a span. It needs no alibi. */
  mayHaveHosted(agent: string, from: number, to: number): boolean;
}

/** Returns the next time that the clock tells apart. */
export function justAfter(time: number): number {
  return roundedTime(time + 1e-6);
}

/** Lists the actions that an agent, or `WORLD_AGENT`, began in a turn. */
export function begunIn({ life, levels }: Project, turn: FinestTurn, agent: string): FinestAction[] {
  const { id: entry = -1, shownId: turnId = entry, start: time, end } = turn;
  const { durations } = life.habits[levels.length - 1];
  return turn.actionsOf(agent).map((call) => {
    const seconds = end > time && agent !== WORLD_AGENT ? (durations.get(call.name) ?? 0) : 0;
    return { agent, call, time, entry, turnId, lastsUntil: Math.max(end, roundedTime(time + seconds)) };
  });
}
