/** Finds the actions of the finest level that a deed of any level stands for. */

import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import { bindParameters, substituteCall } from '../../../pddl/substitute';
import { timeText } from '../../../project/clock';
import type { Project } from '../../../project/project';
import { agentOfCall, isTrip } from '../site/action-views';
import { begunIn, type FinestAction } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn, TurnAction } from '../site/site-turn';
import { finestPastOf } from './finest-past-of';

/**
 * Returns the finest actions of the deed that is in a turn which holds `time`: the deed itself, the steps of a trip, or
 * what stands for a coarse action in its alibi. The alibis must be known. Throws a `Refusal` if there is no such deed.
 */
export function findDeed(simulation: SiteSimulation, call: Call, time: number): FinestAction[] {
  const { project } = simulation;
  const text = callText(call);
  const agent = agentOfCall(project, project.levels.length, call);
  const exact = actionsBetween(simulation, agent, time, time).filter((each) => callText(each.call) === text);
  if (exact.length > 0) return exact;

  const when = timeText(time, project.settings.clock);
  const coarse = findCoarse(simulation, text, time);
  if (!coarse) throw new Refusal(`${text} did not happen at ${when}; give the time at which it or its turn began`);
  const steps = stepsOf(simulation, coarse.turn, coarse.action);
  if (steps.length > 0) return steps;
  throw new Refusal(
    `no step of the finest story is known to stand for ${text} of ${when}; ask about one of the steps that "story" lists`,
  );
}

function actionsBetween(simulation: SiteSimulation, agent: string, from: number, to: number): FinestAction[] {
  return [...finestPastOf(simulation).turns(from, to)].flatMap((turn) => begunIn(simulation.project, turn, agent));
}

/** Finds a turn above the finest level that holds both a time and an action. Of several such actions, the next counts. */
function findCoarse(
  { history, project }: SiteSimulation,
  text: string,
  time: number,
): { turn: SiteTurn; action: TurnAction } | undefined {
  const roots = [...history.between(time, time)];
  const turns = [...new Set([...roots, ...roots.flatMap(({ coveredBy }) => coveredBy ?? [])])];
  for (const turn of turns) {
    const isDue = ({ start = time, end = start }: TurnAction): boolean => start >= time || end > time;
    const isHolder = turn.start <= time && time < turn.end && turn.level < project.levels.length;
    const action = isHolder && turn.actions.find((each) => callText(each) === text && isDue(each));
    if (action) return { turn, action };
    if (turn.level < project.levels.length - 1) turns.push(...(turn.alibi?.turns ?? []));
  }
  return undefined;
}

function stepsOf(simulation: SiteSimulation, turn: SiteTurn, action: TurnAction): FinestAction[] {
  const { project } = simulation;
  if (action.start !== undefined) {
    const isWhole = isTrip(project, turn.level, action);
    const agent = isWhole ? action.terms[0] : agentOfCall(project, turn.level, action);
    const steps = actionsBetween(simulation, agent, action.start, action.end ?? action.start);
    const moves = project.levels[turn.level - 1].errands?.moves ?? [];
    return steps.filter(({ call }) => (isWhole ? moves.includes(call.name) : callText(call) === callText(action)));
  }
  const holder = turn.coveredBy ?? turn;
  const from = holder.alibi?.explains[0].start ?? turn.start;
  const steps: FinestAction[] = [];
  for (const wanted of finestCalls(project, turn.level, action)) {
    const agent = agentOfCall(project, turn.level, wanted);
    const step = actionsBetween(simulation, agent, from, holder.end).find(
      ({ call, time }) =>
        time >= (steps.at(-1)?.time ?? 0) &&
        call.name === wanted.name &&
        wanted.terms.every((term) => call.terms.includes(term)),
    );
    if (step) steps.push(step);
  }
  return steps;
}

/** Expands a call by the macros of its level and of the finer ones. An action without a macro stands for its namesake. */
function finestCalls(project: Project, level: number, call: Call): Call[] {
  if (level === project.levels.length) return [call];
  const macro = project.levels[level - 1].macros.find(({ name }) => name === call.name);
  const parameters = macro?.parameters.map((name) => ({ name, types: [] })) ?? [];
  const steps = macro?.steps.map((step) => substituteCall(step, bindParameters(parameters, call.terms))) ?? [call];
  return steps.flatMap((step) => finestCalls(project, level + 1, step));
}
