import { numbersRead, readNumber } from '../task/numbers';
import { ruleIndexOf } from '../task/rules';
import {
  factWords,
  type GroundCondition,
  type GroundEffect,
  type GroundExpression,
  type State,
  setFact,
  type Task,
} from '../task/task';
import { inverted, ListsBuilder } from './heuristics/lists';

export interface Relevance {
  /** Holds 1 for each action that can help toward the goal. */
  allowed: Uint8Array;
  /** The bits of a state that the goal or such an action reads. */
  relevant: State;
}

/**
 * Finds what is relevant by working back from the goal. Leaving out the rest loses no plan, and makes none more costly.
 */
export function relevanceOf(task: Task, goal: GroundCondition): Relevance {
  const needs = new Needs(task);
  const allowed = new Uint8Array(task.actions.length);
  const { starts, items } = inverted(offersOf(task).build(), needs.flags.length);
  const { bodies } = ruleIndexOf(task);
  needs.addCondition(goal, 0);
  if (task.metric?.potential) needs.addExpression(task.metric.potential);
  for (const index of task.numbers.keys())
    if (Number.isNaN(readNumber(task, task.initial, index))) needs.addNumber(index);
  for (let next = 0; next < needs.list.length; next++) {
    const need = needs.list[next];
    if (need >> 1 >= task.basicFactCount)
      for (const body of bodies.get(need >> 1) ?? []) needs.addCondition(body, need & 1);
    for (let i = starts[need]; i < starts[need + 1]; i++) {
      if (allowed[items[i]] === 0) needs.addAction(items[i]);
      allowed[items[i]] = 1;
    }
  }
  return { allowed, relevant: needs.toMask() };
}

/** What has to be brought about: `2 * fact`, `2 * fact + 1` for its negation, and after those a change of each number. */
class Needs {
  readonly flags: Uint8Array;
  readonly list: number[] = [];

  constructor(private readonly task: Task) {
    this.flags = new Uint8Array(2 * task.facts.length + task.numbers.length);
  }

  addAction(index: number): void {
    const { precondition, updates, conditional, charges } = this.task.actions[index];
    this.addCondition(precondition, 0);
    for (let i = 0; i < updates.length; i++) this.addExpression(updates[i].value);
    for (let i = 0; i < conditional.length; i++) {
      this.addBothWays(conditional[i].condition);
      for (const update of conditional[i].updates) this.addExpression(update.value);
    }
    for (let i = 0; charges && i < charges.length; i++) {
      this.addBothWays(charges[i].condition);
      this.addExpression(charges[i].value);
    }
  }

  /** `flip` is 1 where the condition has to fail. */
  addCondition({ positive, negative, comparisons }: GroundCondition, flip: number): void {
    for (let i = 0; i < positive.length; i++) this.add(2 * positive[i] + flip);
    for (let i = 0; i < negative.length; i++) this.add(2 * negative[i] + 1 - flip);
    for (let i = 0; i < comparisons.length; i++) {
      this.addExpression(comparisons[i].left);
      this.addExpression(comparisons[i].right);
    }
  }

  addExpression(expression: GroundExpression): void {
    for (const index of numbersRead(expression)) this.addNumber(index);
  }

  addNumber(index: number): void {
    this.add(2 * this.task.facts.length + index);
  }

  toMask(): State {
    const { task } = this;
    const mask = new Int32Array(task.words);
    for (const need of this.list) {
      const word = factWords(task) + 2 * (need - 2 * task.facts.length);
      if (need < 2 * task.facts.length) setFact(mask, need >> 1, true);
      else mask.fill(-1, word, word + 2);
    }
    return mask;
  }

  private addBothWays(condition: GroundCondition): void {
    this.addCondition(condition, 0);
    this.addCondition(condition, 1);
  }

  private add(need: number): void {
    if (this.flags[need] === 0) this.list.push(need);
    this.flags[need] = 1;
  }
}

/** For each action, lists the needs that it may meet. */
function offersOf(task: Task): ListsBuilder {
  const offers = new ListsBuilder();
  const offer = ({ adds, deletes, updates }: GroundEffect): void => {
    for (let i = 0; i < adds.length; i++) offers.add(2 * adds[i]);
    for (let i = 0; i < deletes.length; i++) offers.add(2 * deletes[i] + 1);
    for (let i = 0; i < updates.length; i++) offers.add(2 * task.facts.length + updates[i].index);
  };
  for (let index = 0; index < task.actions.length; index++) {
    const action = task.actions[index];
    offer(action);
    for (let i = 0; i < action.conditional.length; i++) offer(action.conditional[i]);
    offers.endList();
  }
  return offers;
}
