/** A site's turns as a game gets them. They share nothing with the history, so the game may keep or change them. */

import type { Call } from '../../../pddl/model';
import type { SiteDefinition } from '../../../project/project';
import type { Action, Change, Turn } from '../../events';
import { actionView } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';
import { type ActionView, type OutsideChange, WORLD_AGENT } from '../site/views';

interface RunningSite {
  site: SiteDefinition;
  simulation: SiteSimulation;
}

/** A traveller's own name, and for a resident of one of several sites `SITE/NAME`. */
export function worldName({ name, project }: SiteDefinition, agent: string): string {
  return project.settings.sites && !project.life.travellers.names.includes(agent) ? `${name}/${agent}` : agent;
}

export function plainAction(site: SiteDefinition, view: ActionView): Action {
  const { agent, call, text, sentence, start, end } = view;
  const action: Action = { name: call.name, arguments: [...call.terms], text };
  if (agent !== WORLD_AGENT) action.agent = worldName(site, agent);
  if (sentence) action.sentence = sentence;
  if (start !== undefined) action.start = start;
  if (end !== undefined) action.end = end;
  return action;
}

export function finestAction({ site, simulation }: RunningSite, call: Call): Action {
  return plainAction(site, actionView(simulation, simulation.project.levels.length, call));
}

export function plainChange({ kind, name, type, site, action, effect, condition }: OutsideChange): Change {
  return {
    kind: site ? (kind === 'spawn' ? 'arrival' : 'departure') : type ? 'create' : kind,
    ...(name && { name }),
    ...(type && { type }),
    ...(site && { site }),
    ...(action && { action }),
    ...(effect && { effect }),
    ...(condition && { condition }),
  };
}

/** A turn without its alibi. */
export function bareTurn({ site, simulation }: RunningSite, entry: SiteTurn): Turn {
  const { level, start, end, actions, change, isAnchor } = entry;
  const turn: Turn = {
    level,
    start,
    end,
    actions: actions.map((each) => plainAction(site, actionView(simulation, level, each))),
  };
  if (change) turn.change = plainChange(change);
  if (isAnchor) turn.anchor = true;
  return turn;
}

/** A turn with its alibi, if it has one, down to the finest level that is known. */
export function plainTurn(running: RunningSite, entry: SiteTurn): Turn {
  const turn = bareTurn(running, entry);
  const { alibi } = entry;
  if (!alibi) return turn;
  turn.alibi = alibi.turns.map((finer) => plainTurn(running, finer));
  if (alibi.explains.length > 1) turn.covers = alibi.explains.length;
  if (alibi.contradictions.length > 0) turn.contradictions = alibi.contradictions.map(({ text }) => text);
  const { history } = running.simulation;
  const [overrun, omissions] = [history.overrunOf(entry), history.omissionsOf(entry)];
  if (overrun) turn.overrun = overrun;
  if (omissions.length > 0) turn.omissions = omissions;
  return turn;
}
