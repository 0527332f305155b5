import type { GroundComparison, GroundExpression, GroundUpdate } from '../../task/task';

/**
 * Returns how far an update moves a comparison toward holding. The result is 0 or less if it cannot help, and NaN if
 * that is not known. For an equality, which either direction may help, it is the size of the move.
 */
export function progressOf(update: GroundUpdate, comparison: GroundComparison): number {
  const { assignment, index, value } = update;
  if (value.kind !== 'constant' || (assignment !== 'increase' && assignment !== 'decrease')) return Number.NaN;
  const change = assignment === 'increase' ? value.value : -value.value;
  const rise = change * (slope(comparison.left, index) - slope(comparison.right, index));
  if (comparison.comparator === '=') return Math.abs(rise);
  return comparison.comparator.startsWith('>') !== comparison.negated ? rise : -rise;
}

/** How an expression changes with one number, or NaN where that depends on the state. */
function slope(expression: GroundExpression, index: number): number {
  if (expression.kind !== 'arithmetic') return expression.kind === 'variable' && expression.index === index ? 1 : 0;
  const { operator, operands } = expression;
  const slopes = operands.map((operand) => slope(operand, index));
  if (operator === '+') return slopes.reduce((sum, next) => sum + next);
  if (operator === '-') return slopes.length === 1 ? -slopes[0] : slopes.reduce((rest, next) => rest - next);
  const changing = operands.findIndex((operand) => operand.kind !== 'constant');
  if (operator === '/' && changing > 0) return Number.NaN;
  return operands.reduce((product, operand, at) => {
    if (at === changing) return product;
    if (operand.kind !== 'constant') return Number.NaN;
    return operator === '*' ? product * operand.value : product / operand.value;
  }, slopes[changing]);
}
