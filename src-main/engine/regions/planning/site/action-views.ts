/** Looks up what the project's files say about a call. Nothing here needs a run or a grounding. */

import { type Action, type Call, callText } from '../../../pddl/model';
import { agentsOf } from '../../../project/agents';
import { cacheKeyOf } from '../../../project/late-objects';
import { tripActionName } from '../../../project/loading/errand-domain';
import { sentenceFor } from '../../../project/phrases';
import type { Project } from '../../../project/project';
import type { TurnAction } from './site-turn';
import { type ActionView, WORLD_AGENT } from './views';

const agentsByProject = new WeakMap<object, Set<string>>();

/**
 * Finds the declaration of a call's action. A turn of an errand level may also hold a forced action of the finest
 * level.
 */
export function declarationOf({ levels }: Project, level: number, call: Call): Action | undefined {
  const own = levels[level - 1].domain.actions.find(({ name }) => name === call.name);
  return own ?? (levels[level - 1].errands && levels[level].domain.actions.find(({ name }) => name === call.name));
}

/**
 * Returns the call's agent: its MA-PDDL `:agent`, or else its first argument that is an agent, or else `WORLD_AGENT`.
 */
export function agentOfCall(project: Project, level: number, call: Call): string {
  const { parameters = [], agents: declared = [] } = declarationOf(project, level, call) ?? {};
  const position = parameters.findIndex(({ name }) => name === declared[0]);
  if (position >= 0) return call.terms[position] ?? WORLD_AGENT;
  const key = cacheKeyOf(project);
  const agents = agentsByProject.get(key) ?? agentsOf(project);
  agentsByProject.set(key, agents);
  return call.terms.find((term) => agents.has(term)) ?? WORLD_AGENT;
}

export function actionView({ project }: { project: Project }, level: number, action: TurnAction): ActionView {
  const { phrases } = project.settings;
  const seconds = project.life.habits[level - 1].durations.get(action.name) ?? 0;
  const call = { name: action.name, terms: action.terms };
  const declared = declarationOf(project, level, call);
  // An action within an errand turn lasts its own time, however long that turn is.
  const { turnSeconds } = project.levels[action.start === undefined ? level - 1 : level];
  const view: ActionView = {
    agent: agentOfCall(project, level, call),
    call,
    text: callText(call),
    seconds: seconds > turnSeconds ? seconds : undefined,
    sentence:
      declared && Object.hasOwn(phrases, action.name) ? sentenceFor(phrases[action.name], declared, call) : undefined,
  };
  if (action.start !== undefined) Object.assign(view, { start: action.start, end: action.end });
  if (isTrip(project, level, call))
    Object.assign(view, { isTrip: true, sentence: view.sentence ?? tripSentence(call) });
  return view;
}

/** Whether the call is a whole trip of an errand level. */
export function isTrip({ levels }: Project, level: number, { name }: Call): boolean {
  return levels[level - 1].errands !== undefined && name === tripActionName(levels[levels.length - 1].domain);
}

function tripSentence({ terms: [who, from, to] }: Call): string {
  return from === to ? `${who} goes about and returns to ${to}` : `${who} goes from ${from} to ${to}`;
}
