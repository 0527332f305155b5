/**
 * Applies outside changes to a `GroundedSimulation`. A change that cannot be made throws a `Refusal` with the reason.
 */

import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import { halfStating } from '../../../project/embedded-pddl';
import type { LevelEffect, Project } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import { vocabularyOf } from '../../../project/vocabulary';
import { writeNumber } from '../../../task/numbers';
import { type State, setFact, type Task } from '../../../task/task';
import { deriveFacts } from '../../../task/transition';
import { requireNoProposal } from '../directing/directing';
import { refusedRevelation } from '../directing/revealing';
import { failureView } from '../inspection/turn-views';
import { type Changeable, unionOf, writtenBy } from '../site/changeable';
import type { Revelation, SiteSimulation } from '../site/site-simulation';
import type { AlibiFailure } from '../site/site-turn';
import type { OutsideChange } from '../site/views';
import type { GroundIntent } from './choosing/intent';
import { type GroundedProject, groundProject } from './hierarchy/grounded-project';
import type { GroundTurn, History } from './history/history';
import { finestTurnAt, stateAtTime } from './history/turn-tree';
import type { LevelLife } from './level/level-life';
import { afterChange } from './level/outside-change';
import { replay } from './saving/replay';
import { saveRun } from './saving/save';

/** Grounds the project again and replays the history, so that facts and numbers that were constant can now change. */
function makeChangeable(simulation: ChangeTarget, wanted: Changeable): void {
  const ground = groundProject(simulation.project, simulation.job, unionOf([simulation.ground.outside, wanted]));
  const { history } = replay(ground, saveRun(simulation));
  history.revision = simulation.history.revision + 1;
  simulation.adopt(ground, history);
}

/** The parts of a `GroundedSimulation` that an outside change works on. */
interface ChangeTarget extends SiteSimulation {
  readonly ground: GroundedProject;
  readonly history: History;
  readonly intent: GroundIntent;
  readonly revelations: Revelation[];
  readonly life: LevelLife;
  readonly state: State;
  explain(asked: { level: number; until?: number }): AlibiFailure | undefined;
  record(change: OutsideChange, after: State, level?: number): GroundTurn;
  adopt(ground: GroundedProject, history: History): void;
}

const mentions = new WeakMap<Task, Map<string, Changeable>>();

/** Lists the basic facts and numbers of the finest level that have the agent among their arguments. */
export function changeableNaming({ levels }: GroundedProject, agent: string): Changeable {
  const { task } = levels[levels.length - 1];
  const known = mentions.get(task) ?? new Map<string, Changeable>();
  const names = ({ terms }: Call): boolean => terms.includes(agent);
  const found = known.get(agent) ?? {
    facts: task.facts.slice(0, task.basicFactCount).filter(names),
    numbers: task.numbers.filter(names),
  };
  mentions.set(task, known.set(agent, found));
  return found;
}

/** Applies a change at the coarsest level that can take it. If that level is behind, its alibis are found first. */
export function applyOutsideChange(simulation: ChangeTarget, outside: OutsideChange, effect: LevelEffect): GroundTurn {
  const { project } = simulation;
  const written = writtenBy(project, effect);
  const level = levelToApply(project, effect, simulation.level);
  const failure = simulation.lookBack(level);
  if (failure) throw new Refusal(`this needs level ${level}, but ${failureView(simulation.ground, failure).message}`);
  requireChangeable(simulation, written);
  const life = simulation.ground.lives[level - 1];
  const before = life.atTime(simulation.history.stateAt(level), simulation.history.time);
  const after = afterChange(life, before, outside);
  const hasValue = (state: State, fluent: Call): boolean =>
    !Number.isNaN(life.level.numberValue(state, callText(fluent)));
  const lost = written.numbers.find((fluent) => hasValue(before, fluent) && !hasValue(after, fluent));
  if (lost) throw new Refusal(`this would leave ${callText(lost)} without a value`);
  return simulation.record(outside, after, level);
}

/**
 * Chooses the level at which an effect is applied. Parts that only a finer level can state may wait for that level's
 * alibi, unless a level in between is derived from what they write, or can state some of it.
 */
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

function requireChangeable(simulation: ChangeTarget, { facts, numbers }: Changeable): void {
  const isFixedSomewhere = simulation.ground.levels.some(({ level, factIndex, numberIndex }) => {
    const vocabulary = vocabularyOf(level);
    return (
      facts.some((fact) => vocabulary.hasBasicFact(fact) && !factIndex.has(callText(fact))) ||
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
    setFact(state, index, wanted.has(callText(fact)));
  });
  for (const { fluent, value } of values) {
    const index = level.numberIndex.get(callText(fluent));
    if (index !== undefined) writeNumber(level.task, state, index, value);
  }
  deriveFacts(level.task, state);
  simulation.level = number;
  return simulation.record({ kind: 'jump' }, simulation.life.atTime(state, simulation.history.time));
}

/**
 * Makes all future alibis satisfy a revelation. Refuses one that contradicts what is known or that no alibi can
 * satisfy.
 */
export function bindAlibis(simulation: ChangeTarget, { time, condition }: Revelation): GroundTurn {
  const { history, revelations } = simulation;
  const heldAt = finestTurnAt(history.roots, time)?.end ?? time;
  const takeBack = history.markAlibis();
  revelations.push({ time: heldAt, condition });
  let fault: string | undefined = 'it was not checked';
  try {
    fault = faultOfRevelation(simulation, { time: heldAt, condition });
  } finally {
    takeBack();
    if (fault) revelations.pop();
  }
  if (fault) throw refusedRevelation(simulation, { time: heldAt, condition }, fault);
  return simulation.record({ kind: 'reveal', condition: condition.text, heldAt }, simulation.state);
}

/** Returns why a revelation cannot hold, if it cannot. It checks what is known first, and then tries to find alibis. */
function faultOfRevelation(simulation: ChangeTarget, { time, condition }: Revelation): string | undefined {
  // A finer turn may end in the middle of a coarser one. The finer level then knows more about that time.
  const known = finestTurnAt(simulation.history.roots, time)?.level ?? 1;
  const level = condition.levels.findLast((each) => each <= known) ?? condition.levels[0];
  const isContradicted = (): boolean =>
    !simulation.ground.lives[level - 1].holds(stateAtTime(simulation, level, time), condition);
  const coarser = simulation.ground.levels.slice(0, level - 1);
  const isKnown = coarser.every(
    ({ number }) => (simulation.history.waitingAt(number).at(0)?.start ?? Number.POSITIVE_INFINITY) > time,
  );
  const needed = Math.max(...simulation.revelations.map((each) => each.condition.levels.at(0) ?? 1));
  const failure =
    isKnown && isContradicted()
      ? undefined
      : (simulation.explain({ level: needed }) ?? simulation.explain({ level, until: time }));
  if (failure) return `then ${failureView(simulation.ground, failure).message}`;
  return isContradicted() ? 'what is already known says otherwise' : undefined;
}
