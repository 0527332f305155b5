import { callFromText } from '../engine/pddl/model';
import { actionView, declarationOf } from '../engine/regions/planning/site/action-views';
import type { SiteTurn } from '../engine/regions/planning/site/site-turn';
import { type ActionView, type OutsideChange, WORLD_AGENT } from '../engine/regions/planning/site/views';
import { worldName } from '../engine/studio/old-sites/agents';
import type { SiteRun } from '../engine/studio/old-sites/site-run';
import type { Action, Change, Forgotten, Turn } from './types';

export function plainAction(site: SiteRun, view: ActionView): Action {
  const { agent, call, text, sentence, start, end } = view;
  const action: Action = { name: call.name, arguments: [...call.terms], text };
  if (agent !== WORLD_AGENT) action.agent = worldName(site, agent);
  if (sentence) action.sentence = sentence;
  if (start !== undefined) action.start = start;
  if (end !== undefined) action.end = end;
  return action;
}

function plainChange({ kind, name, site, effect, condition }: OutsideChange): Change {
  return {
    kind: site ? (kind === 'spawn' ? 'arrival' : 'departure') : kind,
    ...(name && { name }),
    ...(site && { site }),
    ...(effect && { effect }),
    ...(condition && { condition }),
  };
}

/** A turn without its alibi. It shares nothing with the history, so a game may keep or change it. */
export function bareTurn(site: SiteRun, { level, start, end, actions, change, isAnchor }: SiteTurn): Turn {
  const turn: Turn = {
    level,
    start,
    end,
    actions: actions.map((each) => plainAction(site, actionView(site.world, level, each))),
  };
  if (change) turn.change = plainChange(change);
  if (isAnchor) turn.anchor = true;
  return turn;
}

export function plainTurn(site: SiteRun, entry: SiteTurn): Turn {
  const turn = bareTurn(site, entry);
  const { alibi } = entry;
  if (!alibi) return turn;
  turn.alibi = alibi.turns.map((finer) => plainTurn(site, finer));
  if (alibi.explains.length > 1) turn.covers = alibi.explains.length;
  if (alibi.contradictions.length > 0) turn.contradictions = alibi.contradictions.map(({ text }) => text);
  return turn;
}

/** An action that the project no longer has is left out. */
export function forgottenAt(site: SiteRun): Forgotten {
  const { project, history } = site.world;
  const { until, events, eventCount } = history.past;
  return {
    until,
    events: events.map(({ time, level, calls = [], change }) => ({
      time,
      level,
      actions: calls
        .map(callFromText)
        .filter((call) => level <= project.levels.length && declarationOf(project, level, call))
        .map((action) => plainAction(site, actionView(site.world, level, action))),
      ...(change && { change: plainChange(change) }),
    })),
    dropped: eventCount - events.length,
  };
}
