/** What a designer, a player or a game can do to a running world. Each throws a `Refusal` that says why not. */
import type { Diagnostic } from '../../pddl/diagnostic';
import { type Call, callText } from '../../pddl/model';
import { printEffect } from '../../pddl/print';
import { readEffect } from '../../pddl/read-effect';
import { substituteEffect } from '../../pddl/substitute';
import { isClockFunction, timeText } from '../../project/clock';
import { type Embedded, halfStating, levelEffect } from '../../project/embedded-pddl';
import { type LevelEffect, type Project, SELF } from '../../project/project';
import { vocabularyOf } from '../../project/vocabulary';
import { writeNumber } from '../../task/numbers';
import { type GroundAction, type State, setFact } from '../../task/task';
import { deriveFacts } from '../../task/transition';
import { Refusal } from '../refusal';
import type { OutsideChange, Snapshot } from '../views';
import { dictatedTurn } from './dictation';
import type { Turn } from './history';
import { failureView } from './inspection/turn-views';
import { type Changeable, writtenBy } from './life/changeable';
import { lookBack } from './life/look-back';
import { afterChange } from './life/outside-change';
import { requireAlibiForPlayer } from './life/player';
import type { PlanningWorld } from './planning-world';
import { makeChangeable } from './saving/restore';

/** A fault at a place in PDDL that the user wrote. */
export class TextFault extends Refusal {
  constructor(readonly diagnostic: Diagnostic) {
    super(`at column ${diagnostic.column}: ${diagnostic.message}`);
  }
}

/** The value, unless the user's text had an error. */
export function soundly<T>({ value, errors }: Embedded<T>): T {
  if (errors.length > 0) throw new TextFault(errors[0]);
  return value;
}

/** The actions that the calls stand for, if they can make a turn now. */
export function turnOf(world: PlanningWorld, calls: readonly Call[]): GroundAction[] {
  const dictation = dictatedTurn(world.running, world.state, calls, (action) => whyUnavailable(world, action));
  if ('fault' in dictation) throw new Refusal(dictation.fault);
  return dictation.actions;
}

export function whyUnavailable(world: PlanningWorld, action: GroundAction): string | undefined {
  const absent = action.terms.find((term) => world.absent.has(term));
  if (absent) return `${absent} is not in the world`;
  const agent = world.running.agentOf(action);
  const until = world.history.busyUntil.get(agent) ?? 0;
  return world.isBusy(agent) ? `${agent} is busy until ${timeText(until, world.project.settings.clock)}` : undefined;
}

/** By proposal, the agents whose action in it was denied. */
const deniedAgents = new WeakMap<Turn, readonly string[]>();

function deniedIn({ proposal }: PlanningWorld): readonly string[] {
  return (proposal && deniedAgents.get(proposal)) ?? [];
}

/** Proposes a turn that holds these calls and those forced before. The others choose around them, unless denied. */
export function forceActions(world: PlanningWorld, calls: readonly Call[]): Turn {
  const actors = new Set(turnOf(world, calls).map((action) => world.running.agentOf(action)));
  const earlier = (world.proposal?.told ?? []).filter((action) => !actors.has(world.running.agentOf(action)));
  const told = turnOf(world, [...earlier, ...calls]);
  requireAlibiForPlayer(world, told);
  const denied = deniedIn(world).filter((agent) => !actors.has(agent));
  const turn = world.propose(world.choose(told, denied), told);
  deniedAgents.set(turn, denied);
  return turn;
}

/** Takes one action out of the proposed turn, so that its agent idles. */
export function denyAction(world: PlanningWorld, call: Call): Turn {
  const { proposal } = world;
  const denied = world.running.findAction(call);
  if (!denied || !proposal?.actions.includes(denied)) throw new Refusal(`${callText(call)} is not proposed`);
  const isKept = (action: GroundAction): boolean => action !== denied;
  const agents = [...deniedIn(world), world.running.agentOf(denied)];
  const turn = world.propose(proposal.actions.filter(isKept), proposal.told?.filter(isKept));
  deniedAgents.set(turn, agents);
  return turn;
}

/** Sets facts and numbers by a PDDL effect, which may use the words of any level up to the finest. */
export function setFacts(world: PlanningWorld, effect: string): Turn {
  return recordChange(world, { kind: 'set', effect: effect.trim() });
}

/** Brings in the next free agent of a pool, with the pool's `start` and then `effect`, in which it is `?self`. */
export function spawnAgent(world: PlanningWorld, type: string, effect = '(and)'): Turn {
  const { life, levels } = world.project;
  const pool = life.pools.get(type.toLowerCase());
  if (!pool) throw new Refusal(`the project has no pool "${type}"`);
  const name = pool.members.find((member) => world.absent.has(member));
  if (!name) throw new Refusal(`all ${pool.members.length} agents of the pool "${type}" are in the world`);
  const self = [{ name: SELF, types: [type.toLowerCase()] }];
  soundly(levelEffect(effect, levels, self));
  const { domain, problem } = levels[levels.length - 1];
  const parts = [pool.start?.text ?? '(and)', effect].map(
    (text) => readEffect(text, '', domain, problem.objects, self).model,
  );
  const flat = parts.flatMap((part) => (part.kind === 'and' ? part.parts : [part]));
  return recordChange(world, {
    kind: 'spawn',
    name,
    effect: printEffect(substituteEffect({ kind: 'and', parts: flat }, new Map([[SELF, name]]))),
  });
}

/** Takes an agent out of the world, with every fact about it that can change. */
export function retireAgent(world: PlanningWorld, agent: string): Turn {
  const name = agent.toLowerCase().normalize('NFC');
  const { task, agents } = world.ground.levels[world.ground.levels.length - 1];
  if (!agents.includes(name) || world.absent.has(name)) throw new Refusal(`there is no agent "${agent}" in the world`);
  if (world.project.life.travellers.names.includes(name))
    throw new Refusal(`${name} is a traveller, and leaves only for another site`);
  const facts = task.facts.slice(0, task.basicFactCount).filter(({ terms }) => terms.includes(name));
  return recordChange(world, {
    kind: 'retire',
    name,
    effect: printEffect({ kind: 'and', parts: facts.map((atom) => ({ kind: 'delete', atom })) }),
  });
}

/** Applies a change at the coarsest level that can take it, which may need alibis first. */
export function recordChange(world: PlanningWorld, outside: OutsideChange & { effect: string }): Turn {
  requireNoProposal(world);
  const { project } = world;
  const effect = soundly(levelEffect(outside.effect, project.levels));
  const written = writtenBy(project, effect);
  if (written.numbers.some(({ name }) => isClockFunction(name, project.settings.clock)))
    throw new Refusal('only time moves the clock');
  const level = levelToApply(project, effect, world.level);
  const failure = lookBack(world, level);
  if (failure) throw new Refusal(`this needs level ${level}, but ${failureView(world.ground, failure).message}`);
  requireChangeable(world, written);
  const life = world.ground.lives[level - 1];
  const before = life.atTime(world.history.stateAt(level), world.history.time);
  const after = afterChange(life, before, outside);
  const hasValue = (state: State, fluent: Call): boolean =>
    !Number.isNaN(life.level.numberValue(state, callText(fluent)));
  const lost = written.numbers.find((fluent) => hasValue(before, fluent) && !hasValue(after, fluent));
  if (lost) throw new Refusal(`this would leave ${callText(lost)} without a value`);
  return world.record(outside, after, level);
}

/** Finer parts can wait for the finer level, unless a level on the way may follow from them, or has what they write. */
function levelToApply({ levels }: Project, { parts }: LevelEffect, running: number): number {
  const needed = Math.max(running, ...parts.map((part) => part.levels.find((level) => level >= running) ?? running));
  const followsByRule = levels
    .slice(running - 1, needed - 1)
    .some(
      ({ projection, domain, number }) =>
        projection ||
        levels[number].domain.rules.some(
          (rule) =>
            domain.predicates.some(({ name }) => name === rule.name) &&
            !domain.rules.some(({ name }) => name === rule.name),
        ),
    );
  const isHalfStated = parts.some((part) => halfStating(part, levels).some((level) => level >= running));
  return followsByRule || isHalfStated ? needed : running;
}

function requireChangeable(world: PlanningWorld, { facts, numbers }: Changeable): void {
  const isFixedSomewhere = world.ground.levels.some(({ level, factIndex, numberIndex }) => {
    const vocabulary = vocabularyOf(level);
    return (
      facts.some((fact) => vocabulary.hasBasicFact(fact) && !factIndex.has(callText(fact))) ||
      numbers.some((fluent) => vocabulary.hasNumber(fluent) && !numberIndex.has(callText(fluent)))
    );
  });
  if (isFixedSomewhere) makeChangeable(world, { facts, numbers });
}

/** Puts the world into a state at its level, with no story of how. Finer levels are anchored to it. */
export function jumpTo(world: PlanningWorld, { level: number, facts, values }: Snapshot): Turn {
  requireNoProposal(world);
  const failure = world.explain({ level: number });
  if (failure) throw new Refusal(failureView(world.ground, failure).message);
  const wanted = new Set(facts.map(callText));
  const current = world.ground.levels[number - 1].snapshot(world.history.stateAt(number));
  const had = new Set(current.facts.map(callText));
  const differing = [
    ...facts.filter((fact) => !had.has(callText(fact))),
    ...current.facts.filter((fact) => !wanted.has(callText(fact))),
  ];
  requireChangeable(world, { facts: differing, numbers: [] });
  const level = world.ground.levels[number - 1];
  const state = world.history.stateAt(number).slice();
  level.task.facts.slice(0, level.task.basicFactCount).forEach((fact, index) => {
    setFact(state, index, wanted.has(callText(fact)));
  });
  for (const { fluent, value } of values) {
    const index = level.numberIndex.get(callText(fluent));
    if (index !== undefined) writeNumber(level.task, state, index, value);
  }
  deriveFacts(level.task, state);
  world.level = number;
  return world.record({ kind: 'jump' }, world.life.atTime(state, world.history.time));
}

export function requireNoProposal({ proposal }: PlanningWorld): void {
  if (proposal) throw new Refusal('accept or deny the proposed turn first');
}
