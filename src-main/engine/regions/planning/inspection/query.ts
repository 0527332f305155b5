import { throwIfStopped } from '../../../base/job';
import { Refusal } from '../../../base/refusal';
import { type Call, ROOT_TYPE, type TypedName } from '../../../pddl/model';
import { freeVariables, readsOf } from '../../../pddl/walk';
import { isClockFunction, timeText } from '../../../project/clock';
import { levelCondition } from '../../../project/embedded-pddl';
import type { Level, LevelCondition, Project } from '../../../project/project';
import { valueOrThrow } from '../directing/directing';
import { requireRemembered } from '../directing/revealing';
import { actionView } from '../site/action-views';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { type AlibiFailure, type SiteTurn, turnsOfStretch } from '../site/site-turn';
import type { ActionView } from '../site/views';

/** One answer to a question: objects for its variables, and a period in which the condition held for them. */
export interface QueryAnswer {
  objects: string[];
  from: number;
  to: number;
  /** The turn after which the condition held. It is absent if the condition held from the start. */
  turnId?: number;
}

export interface QueryAnswers {
  /** The finest level that can state the question. Its states are always those of the finest story, projected. */
  level: number;
  variables: string[];
  answers: QueryAnswer[];
}

/**
 * Finds which objects make a condition with free variables true at some time between `from` and `to`, and when. Only the
 * finest story can answer, even where a coarser level has the words: its alibis may pass through other states on the way.
 */
export function askThePast(
  simulation: SiteSimulation,
  text: string,
  from: number,
  to = from,
): QueryAnswers | AlibiFailure {
  const { history, project } = simulation;
  if (simulation.proposal) throw new Refusal('accept or deny the proposed turn first');
  requireRemembered(simulation, from);
  if (to >= 0 && to < from && from <= history.time) {
    const [start, end] = [from, to].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`the stretch ends at ${end}, before it starts at ${start}`);
  }
  if (!(from >= 0 && from <= to && to <= history.time)) {
    const [start, end] = [0, history.time].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`ask about a time within the run, which lasts from ${start} to ${end}`);
  }
  const question = readQuestion(text, project.levels);
  const level = Math.max(...question.levels);
  const finest = project.levels[project.levels.length - 1];
  const failure = simulation.lookBack(finest.number, to);
  if (failure) return failure;

  const variables = variablesOf(question, project.levels[level - 1]);
  const { latest, later } = turnsOfStretch(history, finest.number, from, to);
  const changes = [{ time: from, turn: latest }, ...later.map((turn) => ({ time: turn.end, turn }))];
  const moments = readsClock(question, project) ? withIdleTurns(changes, to, finest.turnSeconds) : changes;
  const answers: QueryAnswer[] = [];
  let open = new Map<string, QueryAnswer>();
  for (const [index, { time, turn }] of moments.entries()) {
    simulation.job.report({ label: 'Going through the past', fraction: index / moments.length });
    throwIfStopped(simulation.job);
    const state = simulation.stateAtTime(time, level, turn);
    const { absent } = state;
    const holding = new Map<string, QueryAnswer>();
    for (const objects of state.bindings(variables, question.condition)) {
      if (objects.some((object) => absent.has(object))) continue;
      const key = objects.join(' ');
      const answer = open.get(key) ?? answers[answers.push({ objects, from: time, to, turnId: turn?.id }) - 1];
      holding.set(key, answer);
    }
    for (const [key, answer] of open) if (!holding.has(key)) answer.to = time;
    open = holding;
  }
  return { level, variables: variables.map(({ name }) => name), answers };
}

/** A time at which a question is judged, with the last entry that ends by then. */
interface PastMoment {
  time: number;
  turn: SiteTurn | undefined;
}

/** Tells whether a condition reads the clock, by itself or through the derived facts of any level. */
function readsClock({ condition }: LevelCondition, { levels, settings }: Project): boolean {
  const rules = levels.flatMap(({ domain, projection }) => [...domain.rules, ...(projection?.rules ?? [])]);
  const conditions = new Set([condition]);
  for (const each of conditions) {
    const { facts, numbers } = readsOf(each);
    if (numbers.some(({ name }) => isClockFunction(name, settings.clock))) return true;
    for (const { name, body } of rules) if (facts.some((fact) => fact.name === name)) conditions.add(body);
  }
  return false;
}

/** Adds the ends of the turns in which nobody acted. The history leaves them out, but the clock moves in them. */
function withIdleTurns(moments: PastMoment[], to: number, turnSeconds: number): PastMoment[] {
  return moments.flatMap((moment, index) => {
    const next = moments.at(index + 1)?.time ?? Number.POSITIVE_INFINITY;
    const all = [moment];
    for (let time = endOfTurn(moment.time, turnSeconds); time < next && time <= to; time = endOfTurn(time, turnSeconds))
      all.push({ time, turn: moment.turn });
    return all;
  });
}

export function readQuestion(text: string, levels: readonly Level[]): LevelCondition {
  const names = new Set(
    text
      .toLowerCase()
      .normalize('NFC')
      .match(/\?[^\s()?]+/g),
  );
  const anything = [...names].map((name) => ({ name, types: [ROOT_TYPE] }));
  return valueOrThrow(levelCondition(text.trim(), levels, () => anything));
}

/** Lists the free variables of a condition. Each gets the type of the first parameter that it is passed to. */
function variablesOf({ condition }: LevelCondition, { domain }: Level): TypedName[] {
  const { facts, numbers } = readsOf(condition);
  const typeIn = (calls: Call[], declared: Level['domain']['predicates'], name: string): string[] | undefined => {
    const call = calls.find(({ terms }) => terms.includes(name));
    return call && declared.find((each) => each.name === call.name)?.parameters[call.terms.indexOf(name)].types;
  };
  return freeVariables(condition).map((name) => ({
    name,
    types: typeIn(facts, domain.predicates, name) ?? typeIn(numbers, domain.functions, name) ?? [ROOT_TYPE],
  }));
}

export interface AgentActionView extends ActionView {
  turnId: number;
  level: number;
  time: number;
}

/** Lists what an agent did or took part in, in order and in the finest detail that is known so far. */
export function doingsOf(simulation: SiteSimulation, name: string, from: number, to: number): AgentActionView[] {
  const agent = name.toLowerCase().normalize('NFC');
  requireAgent(simulation, agent, name);
  return simulation
    .actionsWith(agent, from, to)
    .map(({ call, turnId, level, time }) => ({ ...actionView(simulation, level, call), turnId, level, time }));
}

/** Throws a `Refusal` if no level has the agent. `written` is the name as the user typed it, for the message. */
export function requireAgent(simulation: SiteSimulation, agent: string, written = agent): void {
  if (!simulation.project.levels.some(({ number }) => simulation.agentsAt(number).includes(agent)))
    throw new Refusal(`there is no agent "${written}"`);
}
