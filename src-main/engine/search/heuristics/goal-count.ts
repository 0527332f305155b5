import { comparisonHolds } from '../../task/numbers';
import { type GroundCondition, holds, type State, type Task } from '../../task/task';
import type { Heuristic } from './heuristic';

/** The number of goal parts that do not hold: the Hamming distance. */
export class GoalCount implements Heuristic {
  work = 0;

  constructor(
    private readonly task: Task,
    private readonly goal: GroundCondition,
  ) {}

  estimate(state: State): number {
    const { positive, negative, comparisons } = this.goal;
    let unmet = 0;
    for (const fact of positive) if (!holds(state, fact)) unmet++;
    for (const fact of negative) if (holds(state, fact)) unmet++;
    for (const comparison of comparisons) if (!comparisonHolds(this.task, state, comparison)) unmet++;
    this.work += positive.length + negative.length + comparisons.length;
    return unmet;
  }
}
