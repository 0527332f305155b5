import { evaluate } from '../../task/numbers';
import type { GroundComparison, State } from '../../task/task';
import type { Exploration, OperatorCosts, TieBreak } from './exploration';
import { DEAD_END, type Heuristic } from './heuristic';
import { progressOf } from './linear';
import { NONE, ownerOf } from './relaxation';
import type { RelaxedGoal } from './relaxed-goal';

export interface RelaxedPlanOptions {
  ties?: TieBreak;
  /** Also prefer any other action that adds a fact which the plan needs. */
  prefersAlternatives?: boolean;
}

/**
 * FF (Hoffmann and Nebel 2001): the cost of a relaxed plan, read off h-add's cheapest supporters.
 * It prefers that plan's actions. An action counts as often as it takes to close the gap of a comparison.
 */
export class RelaxedPlan implements Heuristic {
  work = 0;
  /** For each proposition and each operator, the estimate that last used it. */
  private readonly needed: Int32Array;
  private readonly used: Int32Array;
  private readonly agenda: Int32Array;
  private readonly preferred = new Set<number>();
  private stamp = 0;
  private needCount = 0;
  private readonly ties: TieBreak;
  private readonly prefersAlternatives: boolean;

  constructor(
    private readonly exploration: Exploration,
    private readonly goal: RelaxedGoal,
    private readonly operators: OperatorCosts,
    { ties = 0, prefersAlternatives = false }: RelaxedPlanOptions = {},
  ) {
    this.ties = ties;
    this.prefersAlternatives = prefersAlternatives;
    const { propositionCount, origins } = exploration.relaxation;
    const cells = new Int32Array(2 * propositionCount + origins.length);
    this.needed = cells.subarray(0, propositionCount);
    this.agenda = cells.subarray(propositionCount, 2 * propositionCount);
    this.used = cells.subarray(2 * propositionCount);
  }

  estimate(state: State): number {
    const goals = this.goal.from(state);
    const isReachable = this.exploration.runSum(state, goals, this.operators, this.ties);
    this.work += this.exploration.work;
    this.preferred.clear();
    return isReachable ? this.extract(state, goals) / this.operators.scale : DEAD_END;
  }

  prefers(action: number): boolean {
    if (this.preferred.has(action)) return true;
    if (!this.prefersAlternatives) return false;
    const { task, literals } = this.exploration.relaxation;
    return task.actions[action].adds.some(
      (fact) => literals[2 * fact] !== NONE && this.needed[literals[2 * fact]] === this.stamp,
    );
  }

  /** The propositions that the last relaxed plan brings about. */
  get needs(): Int32Array {
    return this.agenda.subarray(0, this.needCount);
  }

  private extract(state: State, goals: readonly number[]): number {
    const { agenda, used } = this;
    const { supporters, relaxation } = this.exploration;
    const { starts, items } = relaxation.preconditions;
    const stamp = ++this.stamp;
    let size = 0;
    let total = 0;
    for (let i = 0; i < goals.length; i++) size = this.need(goals[i], size);
    for (let next = 0; next < size; next++) {
      const proposition = agenda[next];
      const operator = supporters[proposition];
      const comparison = relaxation.comparisons.size > 0 ? relaxation.comparisons.get(proposition) : undefined;
      if (comparison) total += this.repetitionCost(state, comparison, operator);
      if (used[operator] === stamp) continue;
      used[operator] = stamp;
      total += this.operators.pairs[2 * operator + 1];
      for (let i = starts[operator]; i < starts[operator + 1]; i++) size = this.need(items[i], size);
      const origin = relaxation.origins[operator];
      if (origin >= 0) this.preferred.add(origin);
    }
    this.needCount = size;
    return total;
  }

  private need(proposition: number, size: number): number {
    if (this.needed[proposition] === this.stamp || this.exploration.supporters[proposition] === NONE) return size;
    this.needed[proposition] = this.stamp;
    this.agenda[size] = proposition;
    return size + 1;
  }

  /** The cost of the operator's runs after the first. */
  private repetitionCost(state: State, comparison: GroundComparison, operator: number): number {
    const { task, origins } = this.exploration.relaxation;
    const owner = ownerOf(this.exploration.relaxation, operator);
    const action = task.actions[origins[owner]];
    const updates = owner === operator ? action.updates : action.conditional.flatMap((effect) => effect.updates);
    const progress = updates.reduce((sum, update) => sum + (progressOf(update, comparison) || 0), 0);
    const gap = Math.abs(evaluate(task, state, comparison.left) - evaluate(task, state, comparison.right));
    const runs = Math.ceil(gap / progress);
    return runs > 1 && Number.isFinite(runs) ? (runs - 1) * this.operators.pairs[2 * owner + 1] : 0;
  }
}
