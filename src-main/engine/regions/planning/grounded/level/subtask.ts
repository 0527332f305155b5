import { variablesIn } from '../../../../task/incremental-rule-evaluator';
import { numbersRead, readNumber } from '../../../../task/numbers';
import {
  factWords,
  type GroundAction,
  type GroundComparison,
  type GroundCondition,
  type GroundEffect,
  type GroundExpression,
  type GroundUpdate,
  type State,
  type Task,
} from '../../../../task/task';
import { formulaHolds, type GroundFormula, junction } from './formula';
import type { GroundLevel } from './ground-level';

/** The first fact of a subtask is not a fact of the level. It records that the kept event has happened. */
export const EVENT_DONE = 0;

const NAMELESS = { name: '', terms: [] };

/**
 * The part of a level that some actions can touch, as a small planning task of its own. The task contains no names, so
 * agents in the same kind of situation get equal tasks and can share plans.
 */
export class Subtask {
  /** The level's index of each fact of the task (starting from fact 1), and of each number. */
  readonly facts: Int32Array;
  readonly numbers: Int32Array;
  /** The level's variables that the actions may change, derived facts included. */
  readonly changeable: ReadonlySet<number>;
  /** The length of a state of the task, in words. */
  readonly words: number;
  /** Maps a variable of the level to the task's fact or number. */
  private readonly places = new Map<number, number>();
  private readonly firstNumber: number;

  /** A variable that the actions change but do not read is included only if `matter` accepts it. */
  constructor(
    private readonly level: GroundLevel,
    readonly actions: readonly GroundAction[],
    matters: (variable: number) => boolean,
  ) {
    const { task, ledger, derivation } = level;
    this.firstNumber = task.facts.length;
    const writes: number[] = [];
    const reads: number[] = [];
    for (const { index } of actions) {
      ledger.pushWrites(index, writes);
      ledger.pushReads(index, reads);
    }
    const written = new Set(writes);
    this.changeable = new Set([...written, ...derivation.dependentsOf(written)]);
    const held = new Set([...reads, ...[...this.changeable].filter(matters)]);
    if (task.strata.some(({ length }) => length > 0)) this.addDerived(held);
    const sorted = Int32Array.from(held).sort();
    this.facts = Int32Array.of(-1, ...sorted.filter((variable) => variable < this.firstNumber));
    this.numbers = sorted.slice(this.facts.length - 1).map((variable) => variable - this.firstNumber);
    for (let place = 1; place < this.facts.length; place++) this.places.set(this.facts[place], place);
    for (const [place, number] of this.numbers.entries()) this.places.set(this.firstNumber + number, place);
    this.words = ((this.facts.length + 31) >> 5) + 2 * this.numbers.length;
  }

  placeOf(variable: number): number | undefined {
    return this.places.get(variable);
  }

  task(): Task {
    const { basicFactCount, declaredFactCount } = this.level.task;
    const below = (limit: number): number => this.facts.filter((fact) => fact < limit).length;
    return {
      facts: Array.from(this.facts, () => NAMELESS),
      basicFactCount: below(basicFactCount),
      declaredFactCount: below(declaredFactCount),
      staticFacts: [],
      numbers: Array.from(this.numbers, () => NAMELESS),
      staticNumbers: [],
      actions: this.actions.map((action) => this.action(action)),
      strata: this.level.derivation
        .strataFor(this.facts)
        .map((rules) =>
          rules.map(({ head, body }) => ({ head: this.ownFacts([head])[0], body: this.condition(body) })),
        ),
      words: this.words,
      initial: new Int32Array(this.words),
      goal: undefined,
      impossibleGoals: undefined,
      conditions: undefined,
      metric: undefined,
    };
  }

  /** Copies the subtask's part of a state of the level into the first words of `out`, which must be 0. */
  gather(state: State, out: Int32Array): void {
    const { facts, numbers } = this;
    for (let place = 1; place < facts.length; place++)
      out[place >> 5] |= ((state[facts[place] >> 5] >> (facts[place] & 31)) & 1) << (place & 31);
    const [from, to] = [factWords(this.level.task), this.words - 2 * numbers.length];
    for (let place = 0; place < numbers.length; place++) {
      out[to + 2 * place] = state[from + 2 * numbers[place]];
      out[to + 2 * place + 1] = state[from + 2 * numbers[place] + 1];
    }
  }

  /** Translates any action of the level, dropping the conditions and effects that lie outside the subtask. */
  action(action: GroundAction): GroundAction {
    const { adds, deletes, updates } = this.effect(action);
    return {
      index: -1,
      name: '',
      terms: NAMELESS.terms,
      precondition: this.condition(action.precondition),
      adds,
      deletes,
      updates,
      conditional:
        action.conditional.length === 0
          ? action.conditional
          : action.conditional.map((each) => ({
              ...this.effect(each),
              condition: this.condition(each.condition),
            })),
      cost: 1,
      charges: undefined,
    };
  }

  /** Translates a formula of the level. Whatever lies outside the subtask is assumed to stay as it is in `state`. */
  formula(formula: GroundFormula, state: State): GroundFormula {
    if (typeof formula === 'boolean') return formula;
    if (formula.kind === 'fact') {
      const fact = this.places.get(formula.fact);
      return fact === undefined ? formulaHolds(this.level, state, formula) : { ...formula, fact };
    }
    if (formula.kind === 'comparison') {
      const { comparison } = formula;
      const [left, right] = [comparison.left, comparison.right].map((side) => this.expression(side, state));
      if (numbersRead(right, numbersRead(left)).length === 0) return formulaHolds(this.level, state, formula);
      return { kind: 'comparison', comparison: { ...comparison, left, right } };
    }
    return junction(
      formula.kind,
      formula.parts.map((part) => this.formula(part, state)),
    );
  }

  private addDerived(held: Set<number>): void {
    const { task } = this.level;
    for (const { precondition, conditional } of this.actions) {
      for (const condition of [precondition, ...conditional.map((effect) => effect.condition)])
        for (const variable of variablesIn(task, condition)) held.add(variable);
    }
    for (const fact of held)
      for (const { body } of this.level.derivation.rulesFor(fact))
        for (const each of variablesIn(task, body)) held.add(each);
  }

  private ownFacts(facts: readonly number[]): number[] {
    const own: number[] = [];
    for (const fact of facts) {
      const place = this.places.get(fact);
      if (place !== undefined) own.push(place);
    }
    return own;
  }

  private condition({ positive, negative, comparisons }: GroundCondition): GroundCondition {
    return {
      positive: this.ownFacts(positive),
      negative: this.ownFacts(negative),
      comparisons: this.comparisons(comparisons),
    };
  }

  private comparisons(comparisons: readonly GroundComparison[]): GroundComparison[] {
    const own: GroundComparison[] = [];
    for (const { comparator, left, right, negated, holdsIfUndefined } of comparisons) {
      if (this.holdsAll(numbersRead(right, numbersRead(left))))
        own.push({ comparator, left: this.expression(left), right: this.expression(right), negated, holdsIfUndefined });
    }
    return own;
  }

  private effect({ adds, deletes, updates }: GroundEffect): GroundEffect {
    const own: GroundUpdate[] = [];
    for (const { assignment, index, value } of updates) {
      if (this.holdsAll(numbersRead(value, [index])))
        own.push({ assignment, index: this.ownNumber(index), value: this.expression(value) });
    }
    return { adds: this.ownFacts(adds), deletes: this.ownFacts(deletes), updates: own };
  }

  private holdsAll(numbers: readonly number[]): boolean {
    return numbers.every((number) => this.places.has(this.firstNumber + number));
  }

  private ownNumber(number: number): number {
    return this.places.get(this.firstNumber + number) ?? -1;
  }

  private expression(expression: GroundExpression, state = this.level.task.initial): GroundExpression {
    if (expression.kind === 'constant') return expression;
    if (expression.kind === 'arithmetic')
      return { ...expression, operands: expression.operands.map((operand) => this.expression(operand, state)) };
    const index = this.ownNumber(expression.index);
    if (index >= 0) return { kind: 'variable', index };
    return { kind: 'constant', value: readNumber(this.level.task, state, expression.index) };
  }
}
