/** How a `GroundedSimulation` takes outside changes. Each throws a `Refusal` that says why not. */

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

/** Grounds a running world again, so that it can hold facts and numbers that were fixed. */
function makeChangeable(world: ChangeTarget, wanted: Changeable): void {
  const ground = groundProject(world.project, world.job, unionOf([world.ground.outside, wanted]));
  const { history } = replay(ground, saveRun(world));
  history.revision = world.history.revision + 1;
  world.adopt(ground, history);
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

/** The finest level's basic facts and numbers that name an agent. */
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

/** Applies a change at the coarsest level that can take it, which may need alibis first. */
export function applyToGround(world: ChangeTarget, outside: OutsideChange, effect: LevelEffect): GroundTurn {
  const { project } = world;
  const written = writtenBy(project, effect);
  const level = levelToApply(project, effect, world.level);
  const failure = world.lookBack(level);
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

function requireChangeable(world: ChangeTarget, { facts, numbers }: Changeable): void {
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
export function jumpGround(world: ChangeTarget, { level: number, facts, values }: Snapshot): GroundTurn {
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

/** Binds all alibis to a revelation, unless it contradicts what is known or no alibi could honour it. */
export function bindAlibis(world: ChangeTarget, { time, condition }: Revelation): GroundTurn {
  const { history, revelations } = world;
  const heldAt = finestTurnAt(history.roots, time)?.end ?? time;
  const takeBack = history.markAlibis();
  revelations.push({ time: heldAt, condition });
  let fault: string | undefined = 'it was not checked';
  try {
    fault = faultOfRevelation(world, { time: heldAt, condition });
  } finally {
    takeBack();
    if (fault) revelations.pop();
  }
  if (fault) throw refusedRevelation(world, { time: heldAt, condition }, fault);
  return world.record({ kind: 'reveal', condition: condition.text, heldAt }, world.state);
}

/** Refines as far as the revelations need, asking first what is known without any new alibi. */
function faultOfRevelation(world: ChangeTarget, { time, condition }: Revelation): string | undefined {
  // A finer level's turn may end in the middle of a coarser one's, and then knows better.
  const known = finestTurnAt(world.history.roots, time)?.level ?? 1;
  const level = condition.levels.findLast((each) => each <= known) ?? condition.levels[0];
  const isContradicted = (): boolean =>
    !world.ground.lives[level - 1].holds(stateAtTime(world, level, time), condition);
  const coarser = world.ground.levels.slice(0, level - 1);
  const isKnown = coarser.every(
    ({ number }) => (world.history.waitingAt(number).at(0)?.start ?? Number.POSITIVE_INFINITY) > time,
  );
  const needed = Math.max(...world.revelations.map((each) => each.condition.levels.at(0) ?? 1));
  const failure =
    isKnown && isContradicted()
      ? undefined
      : (world.explain({ level: needed }) ?? world.explain({ level, until: time }));
  if (failure) return `then ${failureView(world.ground, failure).message}`;
  return isContradicted() ? 'what is already known says otherwise' : undefined;
}
