import { CLOCK, TIME_OF_DAY } from '../../../../../pddl/model';
import { timeOfDay } from '../../../../../project/clock';
import { actionWith } from '../../../../../task/copies';
import { numbersRead } from '../../../../../task/numbers';
import type { GroundAction, GroundExpression } from '../../../../../task/task';
import type { LevelState } from '../../history/level-state';
import { impliedBy } from '../../level/formula';
import { FormulaDirections } from '../../level/formula-directions';
import { NOBODYS_ACTION } from '../../level/ground-level';
import type { LevelLife } from '../../level/level-life';
import { dueRules, type Upkeep } from '../../level/upkeep';
import type { SearchScope } from './alibi-search';

const HOURS_A_DAY = 24;

/**
 * Widens a search by all that time could do between `start` and `end`: any fact with a lifetime may fade, any rule that
 * falls due may fire, and the clock may show any time of that period, each as often and in whatever order the search
 * likes. A plan found in this scope need not work, but if there is none, then no waiting can help.
 *
 * Returns `undefined` if a rule or a use of the clock cannot be written as actions.
 */
export function withPossibleWaits(
  scope: SearchScope,
  life: LevelLife,
  upkeep: Upkeep,
  { state, expiries }: LevelState,
  [start, end]: [number, number],
): (SearchScope & { waits: GroundAction[] }) | undefined {
  const waits = upkeep
    .mayFade(state, expiries, start, end)
    .map((fact) => actionWith(NOBODYS_ACTION, { deletes: [fact] }));
  for (const { rule } of dueRules(life.project.life.rules, start, end)) {
    const when = rule.when && life.canState(rule.when) ? life.formula(rule.when) : true;
    const conditional = life.conditionalEffectsOf(rule.effect);
    if (!conditional) return undefined;
    if (when !== false && conditional.length > 0)
      waits.push(actionWith(NOBODYS_ACTION, { precondition: impliedBy(when), conditional }));
  }
  const ticks = ticksFor(life, waits, start, end);
  if (!ticks) return undefined;
  waits.push(...ticks);
  // A prohibition binds actions only, so one that time itself can bring about is left out.
  const formulas = scope.prohibitions.map(({ formula }) => formula);
  const directions = new FormulaDirections(life.level, formulas);
  const broken = new Set(waits.flatMap((wait) => [...directions.influenceOf(wait).towardTrue]));
  return { ...scope, waits, prohibitions: scope.prohibitions.filter((_, index) => !broken.has(index)) };
}

/** Sets each of the clock's numbers to one value of every stretch in which its comparisons keep their results. */
function ticksFor(life: LevelLife, rules: GroundAction[], start: number, end: number): GroundAction[] | undefined {
  const { clock } = life.project.settings;
  if (!clock) return [];
  const { task, numberIndex } = life.level;
  const actions = [...task.actions, ...rules];
  const comparisons = [
    ...actions.flatMap(({ precondition, conditional }) => [precondition, ...conditional.map((each) => each.condition)]),
    ...task.strata.flat().map(({ body }) => body),
  ].flatMap((condition) => condition.comparisons);
  const updates = actions.flatMap((action) => [action, ...action.conditional].flatMap((effect) => effect.updates));
  const [from, to] = [timeOfDay(start, clock), timeOfDay(end, clock)];
  const isWholeDay = end - start >= clock.daySeconds;
  const hours =
    !isWholeDay && from <= to
      ? [[from, to]]
      : [
          [0, isWholeDay ? from : to],
          [from, HOURS_A_DAY],
        ];
  const ticks: GroundAction[] = [];
  for (const [name, ranges] of [[CLOCK, [[start, end]]] as const, [TIME_OF_DAY, hours] as const]) {
    const index = numberIndex.get(`(${name})`);
    if (index === undefined) continue;
    const readsIt = (expression: GroundExpression): boolean => numbersRead(expression).includes(index);
    if (updates.some(({ value }) => readsIt(value))) return undefined;
    const bounds = new Set<number>();
    for (const { left, right } of comparisons) {
      const [own, other] = readsIt(left) ? [left, right] : [right, left];
      if (!readsIt(own)) continue;
      if (own.kind !== 'variable' || other.kind !== 'constant') return undefined;
      bounds.add(other.value);
    }
    if (bounds.size === 0) continue;
    for (const value of ranges.flatMap(([low, high]) => valuesBetween(low, high, [...bounds])))
      ticks.push(
        actionWith(NOBODYS_ACTION, { updates: [{ assignment: 'assign', index, value: { kind: 'constant', value } }] }),
      );
  }
  return ticks;
}

/** Returns `low`, each bound below `high`, and one value inside each gap that follows them. */
function valuesBetween(low: number, high: number, bounds: number[]): number[] {
  if (low >= high) return [];
  const cuts = [low, ...bounds.filter((bound) => bound > low && bound < high).sort((first, second) => first - second)];
  return cuts.flatMap((cut, index) => [cut, (cut + (cuts.at(index + 1) ?? high)) / 2]);
}
