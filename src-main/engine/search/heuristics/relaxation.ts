import { complementOf, numbersRead } from '../../task/numbers';
import { ruleIndexOf } from '../../task/rules';
import type { ConditionalEffect, GroundComparison, GroundCondition, GroundEffect, State, Task } from '../../task/task';
import { progressOf } from './linear';
import { inverted, type Lists, ListsBuilder } from './lists';

/** The proposition that always holds, and the only precondition of an operator without any. */
export const TRUE = 0;
export const NONE = -1;

/**
 * A task without deletes, in which every real plan has a counterpart that costs no more.
 *
 * A proposition is a fact, a fact's negation, a comparison, or a mark that no state holds. An operator is
 * an action, or is free: a rule, a rule's negation, or a conditional effect, which needs the mark that its
 * action has run. Whatever may move a comparison toward holding is taken to make it hold.
 */
export interface Relaxation {
  task: Task;
  propositionCount: number;
  /** The proposition of each literal, or `NONE`. A fact has the index `2 * fact`, and its negation `2 * fact + 1`. */
  literals: Int32Array;
  /** Pairs of a literal, written as above, and its proposition. */
  literalPairs: Int32Array;
  /** The literal of each proposition, or `NONE`. */
  literalOf: Int32Array;
  /** The comparison of each proposition that is one. */
  comparisons: ReadonlyMap<number, GroundComparison>;
  comparisonPropositions: ReadonlyMap<GroundComparison, number>;
  /**
   * For each number, the proposition that marks it as updated. These exist only if the relaxation has no fixed goal.
   */
  updated: ReadonlyMap<number, number>;
  /** The preconditions of each operator. */
  preconditions: Lists;
  effects: Lists;
  /**
   * For each operator, its action, or `NONE` for a rule, or `-2 - operator` for a conditional effect of that operator.
   */
  origins: Int32Array;
  /** For each proposition, the operators that need it. */
  consumers: Lists;
}

/** Builds the delete relaxation of a task. Without a `goal`, it can be used for any goal over declared facts. */
export function relax(task: Task, actions: readonly number[], goal: GroundCondition | undefined): Relaxation {
  return new RelaxationBuilder(task).build(actions, goal);
}

export function literalHolds(state: State, literal: number): boolean {
  return (((state[literal >> 6] >> ((literal >> 1) & 31)) ^ literal) & 1) === 1;
}

/** The operator that stands for the action behind `operator`: itself, unless it is a conditional effect. */
export function ownerOf({ origins }: Relaxation, operator: number): number {
  return origins[operator] < NONE ? -2 - origins[operator] : operator;
}

class RelaxationBuilder {
  private count = 1;
  private readonly literals: Int32Array;
  private readonly literalPairs: number[] = [];
  private readonly comparisons = new Map<number, GroundComparison>();
  private readonly comparisonPropositions = new Map<GroundComparison, number>();
  private readonly comparisonsByText = new Map<string, number>();
  /** For each number, the propositions of the comparisons that read it. */
  private readonly readers = new Map<number, number[]>();
  private readonly updated = new Map<number, number>();
  private readonly preconditions = new ListsBuilder();
  private readonly effects = new ListsBuilder();
  private readonly origins: number[] = [];

  constructor(private readonly task: Task) {
    this.literals = new Int32Array(2 * task.facts.length).fill(NONE);
  }

  build(actions: readonly number[], goal: GroundCondition | undefined): Relaxation {
    const { task, literals, comparisons, comparisonPropositions, updated } = this;
    for (let i = 0; i < actions.length; i++) {
      const { precondition, conditional } = task.actions[actions[i]];
      this.name(precondition);
      for (let k = 0; k < conditional.length; k++) if (!onlyFlips(conditional[k])) this.name(conditional[k].condition);
    }
    if (goal) this.name(goal);
    else this.nameAllThatChanges(actions);
    // Rules name further literals, so this list grows while it is read.
    for (let i = 0; i < this.literalPairs.length; i += 2) {
      if (this.literalPairs[i] >> 1 >= task.basicFactCount) this.addRules(this.literalPairs[i]);
    }
    for (let i = 0; i < actions.length; i++) this.addAction(actions[i]);
    const preconditions = this.preconditions.build();
    const literalOf = new Int32Array(this.count).fill(NONE);
    for (let i = 0; i < this.literalPairs.length; i += 2) literalOf[this.literalPairs[i + 1]] = this.literalPairs[i];
    return {
      task,
      literalOf,
      propositionCount: this.count,
      literals,
      literalPairs: new Int32Array(this.literalPairs),
      comparisons,
      comparisonPropositions,
      updated,
      preconditions,
      effects: this.effects.build(),
      origins: new Int32Array(this.origins),
      consumers: inverted(preconditions, this.count),
    };
  }

  private literal(literal: number): number {
    if (this.literals[literal] === NONE) {
      this.literals[literal] = this.count++;
      this.literalPairs.push(literal, this.literals[literal]);
    }
    return this.literals[literal];
  }

  private comparison(comparison: GroundComparison): number {
    let proposition = this.comparisonPropositions.get(comparison);
    if (proposition !== undefined) return proposition;
    const text = JSON.stringify(comparison);
    proposition = this.comparisonsByText.get(text);
    if (proposition === undefined) {
      proposition = this.count++;
      this.comparisonsByText.set(text, proposition);
      this.comparisons.set(proposition, comparison);
      for (const number of new Set(numbersRead(comparison.right, numbersRead(comparison.left)))) {
        if (this.readers.get(number)?.push(proposition) === undefined) this.readers.set(number, [proposition]);
      }
    }
    this.comparisonPropositions.set(comparison, proposition);
    return proposition;
  }

  private name({ positive, negative, comparisons }: GroundCondition): void {
    for (let i = 0; i < positive.length; i++) this.literal(2 * positive[i]);
    for (let i = 0; i < negative.length; i++) this.literal(2 * negative[i] + 1);
    for (let i = 0; i < comparisons.length; i++) this.comparison(comparisons[i]);
  }

  private nameAllThatChanges(actions: readonly number[]): void {
    const { task } = this;
    const nameBoth = (fact: number): void => {
      this.literal(2 * fact);
      this.literal(2 * fact + 1);
    };
    for (const action of actions) {
      for (const { adds, deletes, updates } of [task.actions[action], ...task.actions[action].conditional]) {
        adds.forEach(nameBoth);
        deletes.forEach(nameBoth);
        for (const { index } of updates) if (!this.updated.has(index)) this.updated.set(index, this.count++);
      }
    }
    for (let fact = task.basicFactCount; fact < task.declaredFactCount; fact++) nameBoth(fact);
  }

  private require({ positive, negative, comparisons }: GroundCondition): void {
    for (let i = 0; i < positive.length; i++) this.preconditions.add(this.literal(2 * positive[i]));
    for (let i = 0; i < negative.length; i++) this.preconditions.add(this.literal(2 * negative[i] + 1));
    if (comparisons.length === 0) return;
    for (const proposition of new Set(comparisons.map((it) => this.comparison(it))))
      this.preconditions.add(proposition);
  }

  private endOperator(origin: number): number {
    if (this.preconditions.pending === 0) this.preconditions.add(TRUE);
    this.preconditions.endList();
    this.effects.endList();
    return this.origins.push(origin) - 1;
  }

  private addFreeOperator(preconditions: readonly number[], effect: number): void {
    for (const proposition of preconditions) this.preconditions.add(proposition);
    this.effects.add(effect);
    this.endOperator(NONE);
  }

  /** A derived fact is false once each of its rules is blocked. A recursive rule counts as blocked. */
  private addRules(literal: number): void {
    const { bodies, recursive } = ruleIndexOf(this.task);
    const fact = literal >> 1;
    const blocks: number[] = [];
    for (const body of bodies.get(fact) ?? []) {
      if (literal === 2 * fact) {
        this.require(body);
        this.effects.add(this.literals[literal]);
        this.endOperator(NONE);
      } else if (!recursive.has(fact) || !body.positive.some((needed) => recursive.has(needed))) {
        blocks.push(this.blockOf(body));
      }
    }
    if (literal !== 2 * fact) this.addFreeOperator([...new Set(blocks)], this.literals[literal]);
  }

  private blockOf({ positive, negative, comparisons }: GroundCondition): number {
    const reasons = [
      ...positive.map((fact) => this.literal(2 * fact + 1)),
      ...negative.map((fact) => this.literal(2 * fact)),
      ...comparisons.map((comparison) => this.comparison(complementOf(comparison))),
    ];
    if (reasons.length === 1) return reasons[0];
    const blocked = this.count++;
    for (const reason of reasons) this.addFreeOperator([reason], blocked);
    return blocked;
  }

  private addAction(index: number): void {
    const action = this.task.actions[index];
    const guarded: ConditionalEffect[] = [];
    this.achieve(action);
    for (let i = 0; i < action.conditional.length; i++) {
      const effect = action.conditional[i];
      if (onlyFlips(effect)) this.achieve(effect);
      else if (this.matters(effect)) guarded.push(effect);
    }
    const hasRun = guarded.length > 0 ? this.count++ : NONE;
    if (hasRun !== NONE) this.effects.add(hasRun);
    if (this.effects.pending === 0) return;
    this.require(action.precondition);
    const operator = this.endOperator(index);
    for (let i = 0; i < guarded.length; i++) {
      this.achieve(guarded[i]);
      this.preconditions.add(hasRun);
      this.require(guarded[i].condition);
      this.endOperator(-2 - operator);
    }
  }

  private matters({ adds, deletes, updates }: GroundEffect): boolean {
    const { literals } = this;
    if (updates.length > 0 || adds.some((fact) => literals[2 * fact] !== NONE)) return true;
    return deletes.some((fact) => literals[2 * fact + 1] !== NONE);
  }

  private achieve({ adds, deletes, updates }: GroundEffect): void {
    const { literals, effects } = this;
    for (let i = 0; i < adds.length; i++) if (literals[2 * adds[i]] !== NONE) effects.add(literals[2 * adds[i]]);
    for (let i = 0; i < deletes.length; i++) {
      if (literals[2 * deletes[i] + 1] !== NONE) effects.add(literals[2 * deletes[i] + 1]);
    }
    for (let i = 0; i < updates.length; i++) {
      const mark = this.updated.get(updates[i].index);
      if (mark !== undefined) effects.add(mark);
      for (const proposition of this.readers.get(updates[i].index) ?? []) {
        const progress = progressOf(updates[i], this.comparisons.get(proposition) as GroundComparison);
        if (progress > 0 || Number.isNaN(progress)) effects.add(proposition);
      }
    }
  }
}

/** Recognises an effect such as `(when (p) (not (p)))`, whose condition makes no difference to what holds after it. */
function onlyFlips({ condition, adds, deletes, updates }: ConditionalEffect): boolean {
  const { positive, negative, comparisons } = condition;
  if (positive.length + negative.length !== 1 || adds.length + deletes.length !== 1) return false;
  return comparisons.length + updates.length === 0 && positive[0] === deletes[0] && negative[0] === adds[0];
}
