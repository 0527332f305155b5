import type { LevelEffect } from '../../../../../project/project';
import { actionWith } from '../../../../../task/copies';
import { comparisonHolds, numbersRead } from '../../../../../task/numbers';
import type { GroundAction, GroundComparison, GroundEffect, State } from '../../../../../task/task';
import type { GroundTurn } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import { impliedBy } from '../../level/formula';
import { NOBODYS_ACTION } from '../../level/ground-level';
import type { LevelLife } from '../../level/level-life';
import { canFire, dueRules, type Upkeep } from '../../level/upkeep';
import type { Beats } from '../refiner/beats';
import type { Refiner } from '../refiner/refiner';

const clockTests = new WeakMap<LevelLife, GroundComparison[]>();

/**
 * Lists what an agent could wait for within a coarse turn: a fact fades, a rule fires, or an hour comes. Each is
 * written as an action without an agent, which a search may use. A plan with them is only a suggestion until it has
 * been lived.
 */
export function waitsDuring(
  { rules: { coarseLife, fineLife } }: Refiner,
  upkeep: Upkeep,
  { state, expiries }: LevelState,
  { start }: GroundTurn,
  beats: Beats,
): GroundAction[] {
  if (beats.count < 2) return [];
  const until = beats.startOf(beats.count - 1);
  const { task } = fineLife.level;
  const waitFor = (effect: Partial<GroundAction>): GroundAction => actionWith(NOBODYS_ACTION, effect);
  const fades = upkeep
    .mayFade(state, expiries, start, until)
    .filter((fact) => !coarseLife.level.declares(task.facts[fact]))
    .map((fact) => waitFor({ deletes: [fact] }));
  const rules = dueRules(fineLife.project.life.rules, start, until).flatMap(({ rule }) => {
    if (!canFire(fineLife, rule)) return [];
    const parts = rule.effect.parts.filter(({ levels }) => !levels.includes(coarseLife.level.number));
    const hidden: LevelEffect = { text: rule.effect.text, parts };
    const effect = fineLife.effectOf(hidden, state);
    const precondition = impliedBy(rule.when ? fineLife.formula(rule.when) : true);
    // What a conditional part does depends on the steps before it.
    const conditional = parts.some(({ conditions }) => conditions.length > 0) && fineLife.conditionalEffectsOf(hidden);
    if (conditional) return conditional.length > 0 ? [waitFor({ conditional, precondition })] : [];
    return isEmpty(effect) ? [] : [waitFor({ ...effect, precondition })];
  });
  const hours = turningPoints(fineLife, state, start, beats).map((time) => waitFor({ ...fineLife.tickTo(time) }));
  return [...fades, ...rules, ...hours];
}

function isEmpty({ adds, deletes, updates }: GroundEffect): boolean {
  return adds.length + deletes.length + updates.length === 0;
}

/** Returns the starts of the beats at which a comparison with the clock changes its result. */
function turningPoints(life: LevelLife, start: State, from: number, beats: Beats): number[] {
  if (!life.readsClock) return [];
  const tests = clockTestsOf(life);
  const outcomesAt = (time: number): string => {
    const state = life.atTime(start, time);
    return tests.map((test) => Number(comparisonHolds(life.level.task, state, test))).join('');
  };
  const times: number[] = [];
  let before = outcomesAt(from);
  for (let beat = 0; beat < beats.count; beat++) {
    const outcomes = outcomesAt(beats.startOf(beat));
    if (outcomes !== before) times.push(beats.startOf(beat));
    before = outcomes;
  }
  return times;
}

function clockTestsOf(life: LevelLife): GroundComparison[] {
  const known = clockTests.get(life);
  if (known) return known;
  const { actions, strata } = life.level.task;
  const clock = new Set(life.tickTo(0)?.updates.map(({ index }) => index));
  const all = [...actions.map(({ precondition }) => precondition), ...strata.flat().map(({ body }) => body)]
    .flatMap(({ comparisons }) => comparisons)
    .filter(({ left, right }) => numbersRead(right, numbersRead(left)).some((number) => clock.has(number)));
  const tests = [...new Map(all.map((test) => [JSON.stringify(test), test])).values()];
  clockTests.set(life, tests);
  return tests;
}
