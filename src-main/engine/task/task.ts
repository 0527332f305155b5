/**
 * This folder holds ground planning tasks, and this file defines them. A `Task` is a domain and a problem with every
 * variable replaced by objects, and every fact and action given an index. `grounding/ground.ts` makes one,
 * `transition.ts` applies an action to a state, and `successors.ts` lists the actions that can run.
 */

import type { Arithmetic, Assignment, Call, Comparator, Condition } from '../pddl/model';

/**
 * A packed state: fact `i` is bit `i & 31` of word `i >> 5`, and after the facts come the numbers,
 * two words each (NaN where undefined). Derived facts are always up to date.
 */
export type State = Int32Array;

export type GroundExpression =
  | { kind: 'constant'; value: number }
  | { kind: 'variable'; index: number }
  | { kind: 'arithmetic'; operator: Arithmetic; operands: GroundExpression[] };

/** A comparison with an undefined side fails, whether or not it is `negated`. */
export interface GroundComparison {
  comparator: Comparator;
  left: GroundExpression;
  right: GroundExpression;
  negated: boolean;
  /** Makes it hold with an undefined side. This says that another comparison fails, which PDDL's `not` cannot say. */
  holdsIfUndefined?: boolean;
}

/** A conjunction. Grounding names each disjunction by an auxiliary derived fact. */
export interface GroundCondition {
  positive: readonly number[];
  negative: readonly number[];
  comparisons: readonly GroundComparison[];
}

export interface GroundUpdate {
  assignment: Assignment;
  index: number;
  value: GroundExpression;
}

/** Conditions and values are read in the state before the action. An add beats a delete. */
export interface GroundEffect {
  adds: readonly number[];
  deletes: readonly number[];
  updates: readonly GroundUpdate[];
}

export interface ConditionalEffect extends GroundEffect {
  condition: GroundCondition;
}

/** A part of an action's cost that depends on the state before it. */
export interface CostTerm {
  condition: GroundCondition;
  value: GroundExpression;
}

/** An action with its objects. There is exactly one for each reachable call, even if it changes nothing. */
export interface GroundAction extends Call, GroundEffect {
  /** Its index among the actions of the task that grounding made. A copy for another task keeps this index. */
  index: number;
  precondition: GroundCondition;
  conditional: readonly ConditionalEffect[];
  /**
   * What it adds to the metric, or 1 if there is none. If the cost depends on the state, this is only the fixed part:
   * see `stepCost`.
   */
  cost: number;
  charges?: readonly CostTerm[];
}

export interface GroundRule {
  head: number;
  body: GroundCondition;
}

export interface Task {
  /** The facts that can change: basic ones, then declared derived ones, then auxiliary ones. */
  facts: readonly Call[];
  /** Facts below this index are basic. */
  basicFactCount: number;
  /** Facts below this index have a predicate of the domain. */
  declaredFactCount: number;
  /** Facts that hold in every state, derived ones included. A fact in neither list never holds. */
  staticFacts: readonly Call[];
  /**
   * The numbers that can change. `total-cost` is among them only if the domain reads it or does more than add to it.
   */
  numbers: readonly Call[];
  staticNumbers: readonly { fluent: Call; value: number }[];
  actions: readonly GroundAction[];
  /** Rules by stratum, in the order of evaluation. */
  strata: readonly (readonly GroundRule[])[];
  /** The length of a state, in words. */
  words: number;
  initial: State;
  /** The goal. It is `undefined` if grounding alone shows that it is out of reach. */
  goal: GroundCondition | undefined;
  /** The parts of the problem's goal that can never hold. */
  impossibleGoals?: readonly Condition[];
  /** The ground form of each condition in the option `conditions`, or `undefined` for one that can never hold. */
  conditions?: readonly (GroundCondition | undefined)[];
  /** The metric. It is absent if every action costs 1. */
  metric?: GroundMetric;
}

/** A plan's metric is `initial + sign * cost`, where `cost` is the sum of its steps' costs. */
export interface GroundMetric {
  initial: number;
  /** This is -1 if the metric is maximised. */
  sign: 1 | -1;
  /** This is set if the metric is not a sum over actions. Each step then also costs the rise of this expression. */
  potential?: GroundExpression;
  /**
   * True if the metric has no value at the start, or counts steps other than by a sum. The costs then only guide the
   * search.
   */
  isInexact?: true;
}

/** The condition that always holds. */
export const NO_CONDITION: GroundCondition = { positive: [], negative: [], comparisons: [] };

export function isTrivial(condition: GroundCondition): boolean {
  return condition.positive.length + condition.negative.length + condition.comparisons.length === 0;
}

/** The words of a state that hold its facts. */
export function factWords(task: Pick<Task, 'facts'>): number {
  return (task.facts.length + 31) >> 5;
}

export function holds(state: State, fact: number): boolean {
  return (state[fact >> 5] & (1 << (fact & 31))) !== 0;
}

export function setFact(state: State, fact: number, value: boolean): void {
  if (value) state[fact >> 5] |= 1 << (fact & 31);
  else state[fact >> 5] &= ~(1 << (fact & 31));
}

export function sameState(one: State, other: State): boolean {
  for (let word = 0; word < one.length; word++) if (one[word] !== other[word]) return false;
  return true;
}
