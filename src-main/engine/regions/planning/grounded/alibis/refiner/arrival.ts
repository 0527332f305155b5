import type { LevelCondition } from '../../../../../project/project';
import type { GroundTurn } from '../../history/history';
import { conjunctsOf, FormulaGrounder, type GroundFormula, junction } from '../../level/formula';
import { ANYWHERE } from '../search/leg';
import { rulesOut } from '../search/rule-out';
import type { Refiner } from './refiner';

/** Returns the conditions on arrival that apply after an entry and that the coarser level has not already decided. */
export function arrivalsAfter(
  { rules: { coarseLife, fineLife } }: Refiner,
  { after, end }: GroundTurn,
): LevelCondition[] {
  return coarseLife.project.life.arrivals
    .filter((arrival) => !coarseLife.canState(arrival.holds) && coarseLife.applies(arrival, after, end))
    .map(({ holds }) => holds)
    .filter((condition) => fineLife.canState(condition));
}

/**
 * Returns what the conditions on arrival demand. They demand nothing of `absent` agents, and nothing that contradicts
 * what was `revealed` about that moment.
 */
export function askedOnArrival(
  { link: { fine }, job }: Refiner,
  conditions: readonly LevelCondition[],
  absent: ReadonlySet<string>,
  revealed: GroundFormula,
): GroundFormula {
  const { task, objects, hierarchy } = fine;
  const grounder = new FormulaGrounder(fine, { objects: objects.filter(({ name }) => !absent.has(name)), hierarchy });
  const isRuledOut = (formula: GroundFormula): boolean =>
    rulesOut(task, task.actions, task.initial, [{ events: [], target: { ...ANYWHERE, formula } }], job);
  const givesWay = (part: GroundFormula): boolean => {
    if (
      typeof part !== 'boolean' &&
      part.kind === 'fact' &&
      task.facts[part.fact].terms.some((term) => absent.has(term))
    )
      return true;
    return (
      revealed !== true && isRuledOut(junction('and', [part, revealed])) && !isRuledOut(part) && !isRuledOut(revealed)
    );
  };
  const parts = conditions.flatMap(({ condition }) => conjunctsOf(grounder.condition(condition)));
  return junction(
    'and',
    parts.filter((part) => !givesWay(part)),
  );
}
