import { type GroundCondition, holds, type State, setFact } from '../../task/task';
import { isApplicable } from '../../task/transition';
import type { Exploration } from './exploration';
import type { Lists } from './lists';
import { literalHolds, NONE, ownerOf } from './relaxation';
import type { RelaxedPlan } from './relaxed-plan';

/** A proposition that the relaxed plan brings about, and the operator that it does that with. */
interface Need {
  proposition: number;
  operator: number;
}

/**
 * Carries out a relaxed plan for real as far as it goes (Vidal 2004). It never undoes a goal, puts off actions
 * that would disable others, and when stuck looks for another action that meets one of the plan's needs.
 */
export class Lookahead {
  work = 0;
  private pending: Need[] = [];
  private readonly goalFacts: State;
  /** For each fact, how many of the actions that could run now need it. */
  private readonly demand: Int32Array;

  constructor(
    private readonly exploration: Exploration,
    private readonly plan: RelaxedPlan,
    private readonly achievers: () => Lists,
    goal: GroundCondition,
  ) {
    const { task } = exploration.relaxation;
    this.goalFacts = new Int32Array(task.words);
    this.demand = new Int32Array(task.facts.length);
    for (const fact of goal.positive) setFact(this.goalFacts, fact, true);
  }

  /** Takes up the relaxed plan of the state that was estimated last. */
  begin(): void {
    const { costs, supporters, relaxation } = this.exploration;
    const { literalOf, comparisons, origins } = relaxation;
    const isReal = (need: number): boolean => literalOf[need] !== NONE || comparisons.has(need);
    this.pending = [...this.plan.needs]
      .filter((need) => isReal(need) && origins[supporters[need]] !== NONE)
      .sort((a, b) => costs[a] - costs[b])
      .map((proposition) => ({ proposition, operator: supporters[proposition] }));
  }

  /** Returns the action to take in `state`, or -1 if there is none. */
  next(state: State): number {
    const { literalOf } = this.exploration.relaxation;
    const { pending } = this;
    const ready: Need[] = [];
    let kept = 0;
    for (let i = 0; i < pending.length; i++) {
      const literal = literalOf[pending[i].proposition];
      if (literal !== NONE && literalHolds(state, literal)) continue;
      pending[kept++] = pending[i];
      const { operator } = pending[i];
      if (this.isReady(state, operator) || (this.isNearlyReady(state, operator) && this.repair(state, pending[i]))) {
        ready.push(pending[i]);
      }
    }
    pending.length = kept;
    const chosen =
      ready.length > 0 ? this.leastHarmful(ready.reverse()) : pending.find((need) => this.repair(state, need));
    if (!chosen) return -1;
    pending.splice(pending.indexOf(chosen), 1);
    return this.actionOf(chosen.operator);
  }

  private actionOf(operator: number): number {
    const { relaxation } = this.exploration;
    return relaxation.origins[ownerOf(relaxation, operator)];
  }

  private isReady(state: State, operator: number): boolean {
    const { task, literalOf, preconditions } = this.exploration.relaxation;
    this.work += 6;
    for (let i = preconditions.starts[operator]; i < preconditions.starts[operator + 1]; i++) {
      const literal = literalOf[preconditions.items[i]];
      if (literal !== NONE && !literalHolds(state, literal)) return false;
    }
    const action = task.actions[this.actionOf(operator)];
    if (!action || !isApplicable(task, state, action)) return false;
    return !action.deletes.some((fact) => holds(this.goalFacts, fact) && holds(state, fact));
  }

  /** The first whose action deletes the least that the others need. */
  private leastHarmful(ready: Need[]): Need {
    const { demand } = this;
    const actions = ready.map((need) => this.exploration.relaxation.task.actions[this.actionOf(need.operator)]);
    for (const { precondition } of actions) for (const fact of precondition.positive) demand[fact]++;
    let best = 0;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < actions.length && least > 0; i++) {
      const { deletes, precondition } = actions[i];
      let harm = 0;
      for (const fact of deletes) harm += demand[fact] - (precondition.positive.includes(fact) ? 1 : 0);
      if (harm >= least) continue;
      least = harm;
      best = i;
    }
    for (const { precondition } of actions) for (const fact of precondition.positive) demand[fact] = 0;
    this.work += 20 * actions.length;
    return ready[best];
  }

  /** Just one of several preconditions fails, as a counter's value may: a sibling action is likely to run. */
  private isNearlyReady(state: State, operator: number): boolean {
    const { literalOf, preconditions } = this.exploration.relaxation;
    let failing = 0;
    for (let i = preconditions.starts[operator]; i < preconditions.starts[operator + 1]; i++) {
      const literal = literalOf[preconditions.items[i]];
      if (literal !== NONE && !literalHolds(state, literal)) failing++;
    }
    return failing === 1 && preconditions.starts[operator + 1] - preconditions.starts[operator] > 2;
  }

  /** Gives the need an operator that can run now, if there is one. */
  private repair(state: State, need: Need): boolean {
    const { starts, items } = this.achievers();
    for (let i = starts[need.proposition]; i < starts[need.proposition + 1]; i++) {
      if (!this.isReady(state, items[i])) continue;
      need.operator = items[i];
      return true;
    }
    return false;
  }
}
