import { decimalResult, decimalSum } from '../pddl/decimal';
import type { Arithmetic, Assignment, Comparator } from '../pddl/model';
import {
  factWords,
  type GroundComparison,
  type GroundCondition,
  type GroundExpression,
  holds,
  type State,
  type Task,
} from './task';

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
const CANONICAL_NAN_HIGH = 0x7ff80000;

/** Returns the value of a number, or NaN if it has none. */
export function readNumber(task: Task, state: State, index: number): number {
  return numberAt(state, factWords(task) + 2 * index);
}

/** The number that begins at a word of the state. */
export function numberAt(state: State, at: number): number {
  halves[0] = state[at];
  halves[1] = state[at + 1];
  return float[0];
}

export function writeNumber(task: Task, state: State, index: number, value: number): void {
  setNumberAt(state, factWords(task) + 2 * index, value);
}

/** Writes a number so that equal values get equal bits: -0 becomes 0, and every NaN becomes the same NaN. */
export function setNumberAt(state: State, at: number, value: number): void {
  float[0] = value + 0;
  const isUndefined = Number.isNaN(value);
  state[at] = isUndefined ? 0 : halves[0];
  state[at + 1] = isUndefined ? CANONICAL_NAN_HIGH : halves[1];
}

/** Evaluates an expression. The result is NaN if a number has no value or a divisor is zero. */
export function evaluate(task: Task, state: State, expression: GroundExpression): number {
  if (expression.kind === 'constant') return expression.value;
  if (expression.kind === 'variable') return readNumber(task, state, expression.index);
  const { operator, operands } = expression;
  let value = evaluate(task, state, operands[0]);
  if (operands.length === 1) return operator === '-' ? -value : value;
  for (let i = 1; i < operands.length; i++) value = calculate(operator, value, evaluate(task, state, operands[i]));
  return value;
}

export function calculate(operator: Arithmetic, left: number, right: number): number {
  if (operator === '+') return decimalSum(left, right);
  if (operator === '-') return decimalSum(left, -right);
  if (operator === '*') return decimalResult(left * right);
  return right === 0 ? Number.NaN : decimalResult(left / right);
}

const OPERATOR_OF = { increase: '+', decrease: '-', 'scale-up': '*', 'scale-down': '/' } as const;

export function assigned(assignment: Assignment, old: number, value: number): number {
  return assignment === 'assign' ? value : calculate(OPERATOR_OF[assignment], old, value);
}

export function compare(comparator: Comparator, left: number, right: number): boolean {
  if (comparator === '>=') return left >= right;
  if (comparator === '<=') return left <= right;
  if (comparator === '>') return left > right;
  return comparator === '<' ? left < right : left === right;
}

export function comparisonHolds(task: Task, state: State, comparison: GroundComparison): boolean {
  const left = evaluate(task, state, comparison.left);
  const right = evaluate(task, state, comparison.right);
  if (Number.isNaN(left) || Number.isNaN(right)) return comparison.holdsIfUndefined === true;
  return compare(comparison.comparator, left, right) !== comparison.negated;
}

/** Returns the comparison that holds exactly where the given one fails. */
export function complementOf(comparison: GroundComparison): GroundComparison {
  return { ...comparison, negated: !comparison.negated, holdsIfUndefined: !comparison.holdsIfUndefined };
}

/** Adds the indices of the numbers that `expression` reads to `into`. */
export function numbersRead(expression: GroundExpression, into: number[] = []): number[] {
  if (expression.kind === 'variable') into.push(expression.index);
  else if (expression.kind === 'arithmetic') for (const operand of expression.operands) numbersRead(operand, into);
  return into;
}

export function satisfies(task: Task, state: State, condition: GroundCondition): boolean {
  const { positive, negative, comparisons } = condition;
  for (let i = 0; i < positive.length; i++) if (!holds(state, positive[i])) return false;
  for (let i = 0; i < negative.length; i++) if (holds(state, negative[i])) return false;
  for (let i = 0; i < comparisons.length; i++) if (!comparisonHolds(task, state, comparisons[i])) return false;
  return true;
}
