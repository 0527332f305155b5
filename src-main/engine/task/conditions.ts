import { comparisonHolds } from './numbers';
import { type GroundCondition, holds, type State, type Task } from './task';

export function satisfies(task: Task, state: State, condition: GroundCondition): boolean {
  const { positive, negative, comparisons } = condition;
  for (let i = 0; i < positive.length; i++) if (!holds(state, positive[i])) return false;
  for (let i = 0; i < negative.length; i++) if (holds(state, negative[i])) return false;
  for (let i = 0; i < comparisons.length; i++) if (!comparisonHolds(task, state, comparisons[i])) return false;
  return true;
}
