import type { GroundEffect, GroundExpression } from '../../../../task/task';
import { type GroundFormula, junction } from './formula';

const OPERATORS = { increase: '+', decrease: '-', 'scale-up': '*', 'scale-down': '/' } as const;

/**
 * Returns what must hold before an effect so that the formula holds after it. Derived facts are assumed not to change.
 */
export function regressed(formula: GroundFormula, effect: GroundEffect | undefined): GroundFormula {
  if (typeof formula === 'boolean' || !effect) return formula;
  if (formula.kind === 'fact') {
    if (effect.adds.includes(formula.fact)) return formula.value;
    return effect.deletes.includes(formula.fact) ? !formula.value : formula;
  }
  if (formula.kind === 'comparison') {
    const { comparison } = formula;
    const [left, right] = [comparison.left, comparison.right].map((side) => valueAfter(side, effect));
    return { kind: 'comparison', comparison: { ...comparison, left, right } };
  }
  return junction(
    formula.kind,
    formula.parts.map((part) => regressed(part, effect)),
  );
}

function valueAfter(expression: GroundExpression, effect: GroundEffect): GroundExpression {
  if (expression.kind === 'constant') return expression;
  if (expression.kind === 'arithmetic')
    return { ...expression, operands: expression.operands.map((operand) => valueAfter(operand, effect)) };
  return effect.updates
    .filter(({ index }) => index === expression.index)
    .reduce<GroundExpression>(
      (before, { assignment, value }) =>
        assignment === 'assign'
          ? value
          : { kind: 'arithmetic', operator: OPERATORS[assignment], operands: [before, value] },
      expression,
    );
}
