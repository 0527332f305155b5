/**
 * Applies outside changes to a `GroundedSimulation`. A change that cannot be made throws a `Refusal` with the reason.
 */

import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import { halfStating } from '../../../project/embedded-pddl';
import { ABSENT, absenceOf, isStoredFact } from '../../../project/presence';
import type { LevelEffect, Project } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import { vocabularyOf } from '../../../project/vocabulary';
import { writeNumber } from '../../../task/numbers';
import { type State, setFact, type Task } from '../../../task/task';
import { deriveFacts } from '../../../task/transition';
import { requireNoProposal } from '../directing/directing';
import { failureView } from '../inspection/turn-views';
import { type Changeable, NOTHING, unionOf, writtenBy } from '../site/changeable';
import type { Revelation, SiteSimulation } from '../site/site-simulation';
import type { AlibiFailure } from '../site/site-turn';
import type { OutsideChange } from '../site/views';
import type { GroundIntent } from './choosing/intent';
import { type GroundedProject, groundProject } from './hierarchy/grounded-project';
import type { GroundTurn, History } from './history/history';
import type { LevelLife } from './level/level-life';
import { afterChange } from './level/outside-change';
import { replay } from './saving/replay';
import { saveRun } from './saving/save';

/** Grounds the project again and replays the history, so that facts and numbers that were constant can now change. */
function makeChangeable(simulation: ChangeTarget, wanted: Changeable): void {
  simulation.findOwedAlibis(() => false);
  const ground = groundProject(simulation.project, simulation.job, unionOf([simulation.ground.outside, wanted]));
  const { history } = replay(ground, saveRun(simulation));
  history.revision = simulation.history.revision + 1;
  simulation.adopt(ground, history);
}

/** The parts of a `GroundedSimulation` that an outside change works on. */
export interface ChangeTarget extends SiteSimulation {
  readonly ground: GroundedProject;
  readonly history: History;
  readonly intent: GroundIntent;
  readonly revelations: Revelation[];
  readonly life: LevelLife;
  readonly state: State;
  explain(asked: { level: number; until?: number }): AlibiFailure | undefined;
  /** Like `explain`, but the agents of lived alibis choose with other luck for each `draw`. */
  explainAfresh(asked: { level: number; until: number }, draw: number): AlibiFailure | undefined;
  record(change: OutsideChange, after: State, level?: number): GroundTurn;
  adopt(ground: GroundedProject, history: History): void;
}

const mentions = new WeakMap<Task, Map<string, Changeable>>();

/** Lists the basic facts and numbers of the finest level that have the agent among their arguments. */
export function changeableNaming({ levels }: GroundedProject, agent: string): Changeable {
  const { task } = levels[levels.length - 1];
  const known = mentions.get(task) ?? mentionsIn(task);
  mentions.set(task, known);
  return known.get(agent) ?? NOTHING;
}

function mentionsIn(task: Task): Map<string, Changeable> {
  const found = new Map<string, Changeable>();
  const all: Changeable = { facts: task.facts.slice(0, task.basicFactCount), numbers: [...task.numbers] };
  for (const kind of ['facts', 'numbers'] as const)
    for (const call of all[kind])
      for (const term of call.name === ABSENT ? [] : new Set(call.terms)) {
        const own = found.get(term) ?? { facts: [], numbers: [] };
        own[kind].push(call);
        found.set(term, own);
      }
  return found;
}

/** Applies a change at the coarsest level that can take it. If that level is behind, its alibis are found first. */
export function applyOutsideChange(simulation: ChangeTarget, outside: OutsideChange, effect: LevelEffect): GroundTurn {
  const { project } = simulation;
  const written = writtenBy(project, effect);
  const level = levelToApply(project, outside, effect, simulation.level);
  const failure = simulation.lookBack(level);
  if (failure) throw new Refusal(`this needs level ${level}, but ${failureView(simulation.ground, failure).message}`);
  const retiring = outside.kind === 'retire' && outside.name ? [absenceOf(outside.name)] : [];
  const facts = [...needingChange(simulation.ground, effect), ...retiring];
  requireChangeable(simulation, { facts, numbers: written.numbers });
  const life = simulation.ground.lives[level - 1];
  const before = life.atTime(simulation.history.stateAt(level), simulation.history.time);
  const after = afterChange(life, before, outside);
  const hasValue = (state: State, fluent: Call): boolean =>
    !Number.isNaN(life.level.numberValue(state, callText(fluent)));
  const lost = written.numbers.find((fluent) => hasValue(before, fluent) && !hasValue(after, fluent));
  if (lost) throw new Refusal(`this would leave ${callText(lost)} without a value`);
  return simulation.record(outside, after, level);
}

/** Lists the facts that an effect needs to be changeable. Deleting a fact that can never hold changes nothing. */
function needingChange({ project, levels }: GroundedProject, { text, parts }: LevelEffect): Call[] {
  const written = (kind: 'add' | 'delete'): Call[] =>
    writtenBy(project, { text, parts: parts.filter(({ effect }) => effect.kind === kind) }).facts;
  const isStatic = (fact: Call): boolean => levels.some(({ staticFacts }) => staticFacts.has(callText(fact)));
  return [...written('add'), ...written('delete').filter(isStatic)];
}

/**
 * Chooses the level at which an effect is applied. Parts that only a finer level can state may wait for that level's
 * alibi, unless a level in between is derived from what they write, or can state some of it. Who is present matters to
 * what is derived at any level.
 */
function levelToApply({ levels }: Project, { kind }: OutsideChange, { parts }: LevelEffect, running: number): number {
  const stating = parts.map((part) => part.levels.find((level) => level >= running) ?? running);
  const needed = kind === 'spawn' || kind === 'retire' ? levels.length : Math.max(running, ...stating);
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
  if (followsByRule) return needed;
  return isHalfStated ? Math.max(running, ...stating) : running;
}

function requireChangeable(simulation: ChangeTarget, { facts, numbers }: Changeable): void {
  const isFixedSomewhere = simulation.ground.levels.some(({ level, factIndex, numberIndex }) => {
    const vocabulary = vocabularyOf(level);
    return (
      facts.some((fact) => isStoredFact(vocabulary, fact) && !factIndex.has(callText(fact))) ||
      numbers.some((fluent) => vocabulary.hasNumber(fluent) && !numberIndex.has(callText(fluent)))
    );
  });
  if (isFixedSomewhere) makeChangeable(simulation, { facts, numbers });
}

/**
 * Sets the state of the snapshot's level directly, without actions. The finer levels are later anchored to that state.
 */
export function jumpToSnapshot(simulation: ChangeTarget, { level: number, facts, values }: Snapshot): GroundTurn {
  requireNoProposal(simulation);
  const failure = simulation.explain({ level: number });
  if (failure) throw new Refusal(failureView(simulation.ground, failure).message);
  const wanted = new Set(facts.map(callText));
  const current = simulation.ground.levels[number - 1].snapshot(simulation.history.stateAt(number));
  const had = new Set(current.facts.map(callText));
  const differing = [
    ...facts.filter((fact) => !had.has(callText(fact))),
    ...current.facts.filter((fact) => !wanted.has(callText(fact))),
  ];
  requireChangeable(simulation, { facts: differing, numbers: [] });
  const level = simulation.ground.levels[number - 1];
  const state = simulation.history.stateAt(number).slice();
  level.task.facts.slice(0, level.task.basicFactCount).forEach((fact, index) => {
    if (fact.name !== ABSENT) setFact(state, index, wanted.has(callText(fact)));
  });
  for (const { fluent, value } of values) {
    const index = level.numberIndex.get(callText(fluent));
    if (index !== undefined) writeNumber(level.task, state, index, value);
  }
  deriveFacts(level.task, state);
  simulation.level = number;
  return simulation.record({ kind: 'jump' }, simulation.life.atTime(state, simulation.history.time));
}
