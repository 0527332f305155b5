import { throwIfStopped } from '../../../base/job';
import { finish, mapping, type Paced } from '../../../base/paced';
import { Refusal } from '../../../base/refusal';
import { type Call, ROOT_TYPE, type TypedName } from '../../../pddl/model';
import { freeVariables, readsOf } from '../../../pddl/walk';
import { isClockFunction, timeText } from '../../../project/clock';
import { levelCondition } from '../../../project/embedded-pddl';
import type { Level, LevelCondition, Project } from '../../../project/project';
import { valueOrThrow } from '../directing/directing';
import { requireRemembered } from '../directing/revealing';
import { actionView } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { AlibiFailure } from '../site/site-turn';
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
  if (simulation.proposal) throw new Refusal('accept or deny the proposed turn first');
  const question = checkedQuestion(simulation, text, from, to);
  return simulation.lookBack(simulation.project.levels.length, to) ?? finish(answering(simulation, question, from, to));
}

/** Reads a question, and throws a `Refusal` unless its span lies within the remembered run. */
export function checkedQuestion(simulation: SiteSimulation, text: string, from: number, to: number): LevelCondition {
  const { history, project } = simulation;
  requireRemembered(simulation, from);
  if (to >= 0 && to < from && from <= history.time) {
    const [start, end] = [from, to].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`the stretch ends at ${end}, before it starts at ${start}`);
  }
  if (!(from >= 0 && from <= to && to <= history.time)) {
    const [start, end] = [0, history.time].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`ask about a time within the run, which lasts from ${start} to ${end}`);
  }
  return readQuestion(text, project.levels);
}

/** Works like `askThePast`, once the alibis are found. */
export function* answering(
  simulation: SiteSimulation,
  question: LevelCondition,
  from: number,
  to: number,
): Paced<QueryAnswers> {
  const { project, job } = simulation;
  const level = Math.max(...question.levels);
  const variables = variablesOf(question, project.levels[level - 1]);
  const answers: QueryAnswer[] = [];
  let open = new Map<string, QueryAnswer>();
  for (const moment of simulation.reader().moments(level, from, to, readsClock(question, project))) {
    yield;
    if (!moment) continue;
    const { time, state, turnId } = moment;
    job.report({ label: 'Going through the past', fraction: to > from ? (time - from) / (to - from) : 0 });
    throwIfStopped(job);
    const { absent } = state;
    const holding = new Map<string, QueryAnswer>();
    for (const objects of state.bindings(variables, question.condition)) {
      if (objects.some((object) => absent.has(object))) continue;
      const key = objects.join(' ');
      const answer = open.get(key) ?? answers[answers.push({ objects, from: time, to, turnId: turnId() }) - 1];
      holding.set(key, answer);
    }
    for (const [key, answer] of open) if (!holding.has(key)) answer.to = time;
    open = holding;
  }
  return { level, variables: variables.map(({ name }) => name), answers };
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
  return finish(listingDoings(simulation, name, from, to));
}

export function* listingDoings(
  simulation: SiteSimulation,
  name: string,
  from: number,
  to: number,
): Paced<AgentActionView[]> {
  const agent = name.toLowerCase().normalize('NFC');
  requireAgent(simulation, agent, name);
  const actions = yield* simulation.reader().actionsWith(agent, from, to);
  return yield* mapping(actions, ({ call, turnId, level, time }) => ({
    ...actionView(simulation, level, call),
    turnId,
    level,
    time,
  }));
}

/** Throws a `Refusal` if no level has the agent. `written` is the name as the user typed it, for the message. */
export function requireAgent(simulation: SiteSimulation, agent: string, written = agent): void {
  if (!simulation.project.levels.some(({ number }) => simulation.agentsAt(number).includes(agent)))
    throw new Refusal(`there is no agent "${written}"`);
}
