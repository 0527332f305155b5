import type { State } from '../../task/task';
import { type Exploration, type OperatorCosts, UNREACHED } from './exploration';
import { DEAD_END, type Heuristic } from './heuristic';
import type { RelaxedGoal } from './relaxed-goal';

/** h-max and h-add (Bonet and Geffner 2001): the dearest goal, or the sum of all. Only h-max is admissible. */
export class GoalCost implements Heuristic {
  work = 0;

  constructor(
    private readonly exploration: Exploration,
    private readonly goal: RelaxedGoal,
    private readonly operators: OperatorCosts,
    private readonly combine: 'max' | 'sum',
  ) {}

  estimate(state: State): number {
    const { exploration, operators, combine } = this;
    const goals = this.goal.from(state);
    if (combine === 'max') exploration.runMax(state, goals, operators);
    else exploration.runSum(state, goals, operators);
    this.work += exploration.work;
    let total = 0;
    for (const goal of goals) {
      const cost = exploration.costs[goal];
      if (cost === UNREACHED) return DEAD_END;
      total = combine === 'max' ? Math.max(total, cost) : total + cost;
    }
    return total / operators.scale;
  }
}
