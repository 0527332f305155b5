import { throwIfStopped } from '../../jobs/job';
import { type Call, ROOT_TYPE, type TypedName } from '../../pddl/model';
import { freeVariables, readsOf } from '../../pddl/walk';
import { timeText } from '../../project/clock';
import { levelCondition } from '../../project/embedded-pddl';
import type { Level, LevelCondition } from '../../project/project';
import { Refusal } from '../refusal';
import type { ActionView } from '../views';
import { soundly } from './directing';
import type { Turn } from './history';
import { outcomeAt, turnsAt } from './inspection/trail';
import { actionView } from './inspection/turn-views';
import { lookBack } from './life/look-back';
import type { PlanningWorld } from './planning-world';
import type { Failure } from './refinement/history-refiner';
import { requireRemembered } from './revealing';

/** Objects for a question's variables, and a stretch of time in which it held of them. */
export interface Answer {
  objects: string[];
  from: number;
  to: number;
  /** The turn after which it held; absent where it held from the start. */
  turnId?: number;
}

export interface Answers {
  /** The coarsest level that can state the question, to which the past was refined. */
  level: number;
  variables: string[];
  answers: Answer[];
}

/** Of a condition with free variables: which objects make it true at some time from `from` to `to`, and when. */
export function askThePast(world: PlanningWorld, text: string, from: number, to = from): Answers | Failure {
  const { history, project, ground } = world;
  if (world.proposal) throw new Refusal('accept or deny the proposed turn first');
  requireRemembered(world, from);
  if (to >= 0 && to < from && from <= history.time) {
    const [start, end] = [from, to].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`the stretch ends at ${end}, before it starts at ${start}`);
  }
  if (!(from >= 0 && from <= to && to <= history.time)) {
    const [start, end] = [0, history.time].map((time) => timeText(time, project.settings.clock));
    throw new Refusal(`ask about a time within the run, which lasts from ${start} to ${end}`);
  }
  const question = readQuestion(text, project.levels);
  const [number] = question.levels;
  const failure = lookBack(world, number, to);
  if (failure) return failure;

  const level = ground.levels[number - 1];
  const variables = variablesOf(question, level.level);
  const turns = history.roots.flatMap((root) => turnsAt(root, number));
  const later = turns.filter(({ end }) => end > from && end <= to);
  const earlier = turns.findLast(({ end }) => end <= from);
  const moments: { time: number; turn?: Turn }[] = [
    { time: from, turn: earlier },
    ...later.map((turn) => ({ time: turn.end, turn })),
  ];
  const answers: Answer[] = [];
  let open = new Map<string, Answer>();
  for (const [index, { time, turn }] of moments.entries()) {
    world.job.report({ label: 'Going through the past', fraction: index / moments.length });
    throwIfStopped(world.job);
    const state = ground.lives[number - 1].atTime(
      turn ? outcomeAt(ground, turn, number) : history.startOf(number).state,
      time,
    );
    const absent = turn?.absent ?? history.startOf(number).absent;
    const { interpreter, named } = level.interpret(state);
    const holding = new Map<string, Answer>();
    for (const binding of interpreter.bindings(named, variables, question.condition)) {
      throwIfStopped(world.job);
      const objects = variables.map(({ name }) => binding.get(name) ?? '');
      if (objects.some((object) => absent.has(object))) continue;
      const key = objects.join(' ');
      const answer = open.get(key) ?? answers[answers.push({ objects, from: time, to, turnId: turn?.id }) - 1];
      holding.set(key, answer);
    }
    for (const [key, answer] of open) if (!holding.has(key)) answer.to = time;
    open = holding;
  }
  return { level: number, variables: variables.map(({ name }) => name), answers };
}

function readQuestion(text: string, levels: readonly Level[]): LevelCondition {
  const names = new Set(
    text
      .toLowerCase()
      .normalize('NFC')
      .match(/\?[^\s()?]+/g),
  );
  const anything = [...names].map((name) => ({ name, types: [ROOT_TYPE] }));
  return soundly(levelCondition(text.trim(), levels, () => anything));
}

/** Each free variable has the type of the first parameter for which it stands. */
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

export interface Doing extends ActionView {
  turnId: number;
  level: number;
  time: number;
}

/** What an agent did or took part in, in order and in the finest detail that is known so far. */
export function doingsOf({ history, ground }: PlanningWorld, name: string, from: number, to: number): Doing[] {
  const agent = name.toLowerCase().normalize('NFC');
  if (!ground.levels.some(({ agents }) => agents.includes(agent))) throw new Refusal(`there is no agent "${name}"`);
  const finest = (turn: Turn): Turn[] => {
    const { alibi } = turn.coveredBy ?? turn;
    return !alibi || alibi.anchored ? [turn] : (turn.alibi?.turns.flatMap(finest) ?? []);
  };
  return history.roots
    .flatMap(finest)
    .filter(({ start }) => start >= from && start < to)
    .flatMap(({ id: turnId, level, start: time, actions }) =>
      actions
        .filter(({ terms }) => terms.includes(agent))
        .map((action) => ({ ...actionView(ground, level, action), turnId, level, time })),
    );
}
