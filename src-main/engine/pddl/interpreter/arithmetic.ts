import { decimalResult, decimalSum } from '../decimal';
import type { Arithmetic, Assignment, Comparator, Expression } from '../model';
import { type Binding, substituteCall } from '../substitute';
import type { NamedState } from './named-state';

/* NaN stands for an undefined number, which then spreads through every operator and fails every comparison. */

function combine(operator: Arithmetic, left: number, right: number): number {
  if (operator === '/') return right === 0 ? Number.NaN : decimalResult(left / right);
  return operator === '*' ? decimalResult(left * right) : decimalSum(left, operator === '+' ? right : -right);
}

export function evaluate(state: NamedState, expression: Expression, binding: Binding): number {
  if (expression.kind === 'number') return expression.value;
  if (expression.kind === 'fluent') return state.value(substituteCall(expression.fluent, binding)) ?? Number.NaN;
  const values = expression.operands.map((operand) => evaluate(state, operand, binding));
  if (values.length === 1 && expression.operator === '-') return 0 - values[0];
  return values.reduce((left, right) => combine(expression.operator, left, right));
}

export function compare(comparator: Comparator, left: number, right: number): boolean {
  if (left === right) return comparator.includes('=');
  return (left < right && comparator.startsWith('<')) || (left > right && comparator.startsWith('>'));
}

const OPERATOR_OF = { increase: '+', decrease: '-', 'scale-up': '*', 'scale-down': '/' } as const;

export function updated(assignment: Assignment, old: number, operand: number): number {
  // Adding zero turns -0 into 0.
  return (assignment === 'assign' ? operand : combine(OPERATOR_OF[assignment], old, operand)) + 0;
}
