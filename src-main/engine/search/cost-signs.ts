import { callText } from '../pddl/model';
import { readNumber } from '../task/numbers';
import type { GroundAction, GroundCondition, GroundExpression, GroundUpdate, State, Task } from '../task/task';
import { UnsupportedSearch } from './space/request';

/** Throws if one of `actions` may have a negative cost. `costs`, if given, replaces the task's costs. */
export function requireRisingCosts(
  task: Task,
  actions: readonly number[],
  start: State,
  costs?: ArrayLike<number>,
): void {
  const gain = costs && actions.find((action) => costs[action] < 0);
  const given = gain === undefined ? undefined : `${callText(task.actions[gain])} costs less than nothing`;
  const reason = costs ? given : whyCostsMayFall(task, actions, start);
  if (reason) throw new UnsupportedSearch(`no search can promise an optimal plan here: ${reason}`);
}

function whyCostsMayFall(task: Task, actions: readonly number[], start: State): string | undefined {
  if (task.metric?.potential) return 'the metric is not a sum of what each action costs';
  let unsigned: Set<number> | undefined;
  for (const index of actions) {
    const action = task.actions[index];
    if (action.cost < 0) return `${callText(action)} improves the metric`;
    for (const { value } of action.charges ?? []) {
      unsigned ??= neverNegativeNumbers(task, actions, start);
      if (!isNeverNegative(value, unsigned)) return `the cost of ${callText(action)} may be negative`;
    }
  }
  return undefined;
}

function neverNegativeNumbers(task: Task, actions: readonly number[], start: State): Set<number> {
  const numbers = new Set([...task.numbers.keys()].filter((index) => !(readNumber(task, start, index) < 0)));
  for (let size = -1; size !== numbers.size; ) {
    size = numbers.size;
    for (const index of actions) {
      const action = task.actions[index];
      for (const update of updatesOf(action)) if (!keepsSign(update, action, numbers)) numbers.delete(update.index);
    }
  }
  return numbers;
}

function updatesOf(action: GroundAction): GroundUpdate[] {
  return [action, ...action.conditional].flatMap((effect) => effect.updates);
}

function keepsSign(update: GroundUpdate, action: GroundAction, unsigned: ReadonlySet<number>): boolean {
  if (update.assignment !== 'decrease') return isNeverNegative(update.value, unsigned);
  const isAlone = updatesOf(action).every((other) => other === update || other.index !== update.index);
  return isAlone && isCovered(update, action.precondition);
}

/** Whether the precondition makes sure that the number holds at least what is taken from it. */
function isCovered({ index, value }: GroundUpdate, precondition: GroundCondition): boolean {
  return precondition.comparisons.some(({ comparator, left, right, negated }) => {
    const [larger, smaller] = comparator.startsWith('<') ? [right, left] : [left, right];
    if (negated || larger.kind !== 'variable' || larger.index !== index) return false;
    if (smaller.kind === 'constant' && value.kind === 'constant') return smaller.value >= value.value;
    return JSON.stringify(smaller) === JSON.stringify(value);
  });
}

function isNeverNegative(expression: GroundExpression, unsigned: ReadonlySet<number>): boolean {
  if (expression.kind === 'constant') return !(expression.value < 0);
  if (expression.kind === 'variable') return unsigned.has(expression.index);
  const { operator, operands } = expression;
  if (operator === '*' && operands.some((operand) => operand.kind === 'constant' && operand.value === 0)) return true;
  return operator !== '-' && operands.every((operand) => isNeverNegative(operand, unsigned));
}
