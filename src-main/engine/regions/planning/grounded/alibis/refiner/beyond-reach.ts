/** Searches that skip the levels in between: they ask whether a fine level can do what a much coarser one reported. */

import { callText } from '../../../../../pddl/model';
import { readNumber, writeNumber } from '../../../../../task/numbers';
import { holds, type State, setFact } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import type { ProjectionTarget } from '../../hierarchy/projector';
import type { GroundTurn } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import { formulaHolds, type GroundFormula, impliedBy, junction } from '../../level/formula';
import type { Upkeep } from '../../level/upkeep';
import { withPossibleWaits } from '../search/possible-waits';
import type { Refiner } from './refiner';

/** The share of the state limit for such a search. */
const EFFORT = 0.05;

/**
 * Tells whether the finest of several levels provably cannot get from `start` to a state that agrees with the coarsest
 * within a period, whatever alibis the levels in between get. `refiners` has one refiner for each pair of levels,
 * coarsest first. `upkeep` belongs to the finest of them.
 */
export function isBeyondReach(
  refiners: readonly Refiner[],
  upkeep: Upkeep,
  start: LevelState,
  coarseState: State,
  period: [number, number],
): boolean {
  const { search, rules, link } = refiners[refiners.length - 1];
  // Only these bind in every alibi, since no coarser turn can break them first.
  const prohibitions = rules.prohibitions.filter(
    ({ formula, coarseFormula }) => coarseFormula === false && !formulaHolds(link.fine, start.state, formula),
  );
  const plain = { prohibitions, useReserved: true, effort: EFFORT };
  const scope = withPossibleWaits(plain, rules.fineLife, upkeep, start, period);
  const legs = [{ target: targetBelow(refiners, coarseState), events: [] }];
  return scope !== undefined && search.find(start.state, legs, scope) === 'impossible';
}

/**
 * Suggests another alibi for the parent of a turn that has none. It searches at the turn's finer level, from `start`,
 * for what the parent reported. The result lists the conditions that the new alibi should meet one after another, in
 * order to follow that plan. `refiners` are those of the parent's level and of the turn's.
 */
export function waypointsAround(
  refiners: [Refiner, Refiner],
  turn: GroundTurn,
  start: State,
): GroundFormula[] | undefined {
  const { parent, before, absent } = turn;
  if (!parent?.alibi) return undefined;
  const [, { search, rules, link }] = refiners;
  const { turns } = parent.alibi;
  const later = turns.slice(turns.indexOf(turn));
  const events = later.flatMap(({ actions, told }) => rules.eventsIn(actions, told));
  const prohibitions = rules.prohibitionsFrom(
    start,
    later.map(({ after }) => after),
  );
  const scope = { prohibitions, absent, bystanders: rules.bystandersOf(later), effort: EFFORT };
  const route = search.find(start, [{ target: targetBelow(refiners, parent.after), events }], scope);
  if (typeof route === 'string') return undefined;
  const passed = turns.slice(0, turns.indexOf(turn)).map(({ after }) => after);
  let [state, seen] = [start, before];
  for (const step of route.plans[0]) {
    state = link.fine.after(state, [step]);
    if (link.projector.disagreements(state, seen).length === 0) continue;
    seen = link.projector.project(state, seen);
    passed.push(seen);
  }
  return passed.map((each) => describing(link, each, before));
}

/** Returns a condition for a coarse state: its basic facts, and those of its numbers that differ from `before`. */
function describing({ coarse, projector }: LevelLink, state: State, before: State): GroundFormula {
  const { task } = coarse;
  const parts: GroundFormula[] = [];
  for (let fact = 0; fact < task.basicFactCount; fact++)
    if (!projector.mayBeExtra(fact)) parts.push({ kind: 'fact', fact, value: holds(state, fact) });
  for (const index of task.numbers.keys()) {
    const [value, slack] = [readNumber(task, state, index), projector.toleranceOf(index)];
    if (Number.isNaN(value) || value === readNumber(task, before, index)) continue;
    for (const [comparator, bound] of [['>=', value - slack] as const, ['<=', value + slack] as const]) {
      const [left, right] = [{ kind: 'variable', index } as const, { kind: 'constant', value: bound } as const];
      parts.push({ kind: 'comparison', comparison: { comparator, left, right, negated: false } });
    }
  }
  return junction('and', parts);
}

/**
 * Translates a state of the coarsest level into what it demands of the finest: its basic facts, and those of its
 * numbers that have no tolerance and that every level has.
 */
function targetBelow([coarsest, ...finer]: readonly Refiner[], coarseState: State): ProjectionTarget {
  const { coarse, projector } = coarsest.link;
  const { tolerance } = coarsest.project.settings;
  const numbers = coarse.task.numbers
    .filter(({ name }) => !Object.hasOwn(tolerance, name))
    .map(callText)
    .filter((text) => finer.every(({ link }) => link.coarse.numberIndex.has(text)));
  return finer.reduce((above, { link }) => {
    if (above.formula === false) return above;
    const { task, numberIndex } = link.coarse;
    const { positive, negative } = impliedBy(above.formula);
    const facts = [...positive, ...negative].filter((fact) => fact < task.basicFactCount);
    const state = task.initial.slice();
    for (const fact of positive) if (fact < task.basicFactCount) setFact(state, fact, true);
    for (const fact of negative) if (fact < task.basicFactCount) setFact(state, fact, false);
    for (const text of numbers)
      writeNumber(task, state, numberIndex.get(text) ?? 0, coarse.numberValue(coarseState, text));
    const asked = new Set([...facts.map((fact) => callText(task.facts[fact])), ...numbers]);
    return link.projector.target(state, (text) => asked.has(text));
  }, projector.target(coarseState));
}
