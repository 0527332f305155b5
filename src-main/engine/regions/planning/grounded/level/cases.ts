import type { Condition } from '../../../../pddl/model';
import { bindingsOf, substituteCondition, type TypedObjects } from '../../../../pddl/substitute';

/** A conjunction with more cases than this counts as one. */
const MOST_CASES = 1000;

/**
 * Splits a condition into the separate ways in which it can have a value: one for each side of an `or`, and one for
 * each object of an `exists`.
 */
export function casesOf(condition: Condition, universe: TypedObjects, value = true): Condition[] {
  const whole: Condition = value ? condition : { kind: 'not', condition };
  const joined = (isAny: boolean, parts: Condition[][]): Condition[] => {
    if (isAny) return parts.flat();
    if (parts.reduce((count, { length }) => count * length, 1) > MOST_CASES) return [whole];
    return parts
      .reduce<Condition[][]>((rows, cases) => rows.flatMap((row) => cases.map((each) => [...row, each])), [[]])
      .map((row) => ({ kind: 'and', parts: row }));
  };
  switch (condition.kind) {
    case 'not':
      return casesOf(condition.condition, universe, !value);
    case 'imply':
      return joined(value, [
        casesOf(condition.premise, universe, !value),
        casesOf(condition.conclusion, universe, value),
      ]);
    case 'and':
    case 'or':
      return joined(
        (condition.kind === 'or') === value,
        condition.parts.map((part) => casesOf(part, universe, value)),
      );
    case 'forall':
    case 'exists':
      if ((condition.kind === 'exists') !== value) return [whole];
      return [...bindingsOf(universe, condition.variables, new Map())].flatMap((binding) =>
        casesOf(substituteCondition(condition.condition, binding), universe, value),
      );
    default:
      return [whole];
  }
}
