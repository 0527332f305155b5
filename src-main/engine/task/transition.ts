import { assigned, evaluate, readNumber, satisfies, writeNumber } from './numbers';
import { RuleEvaluator } from './rule-evaluator';
import type { GroundAction, GroundEffect, State, Task } from './task';

export { satisfies };

/** An action, or its index in the task. */
export type ActionRef = GroundAction | number;

const derivations = new WeakMap<Task, RuleEvaluator>();
const firing: GroundEffect[] = [];
/** For each update of the firing effects: its number, its operand, and the value that it replaced. */
const updated: number[] = [];
const operands: number[] = [];
const replaced: number[] = [];

/** Brings the derived facts up to date after basic facts or numbers were set by hand. */
export function deriveFacts(task: Task, state: State): void {
  if (task.facts.length === task.basicFactCount) return;
  let derivation = derivations.get(task);
  if (!derivation) {
    derivation = new RuleEvaluator(task);
    derivations.set(task, derivation);
  }
  derivation.run(state);
}

/** Tells whether an action can run: its precondition holds, and every numeric effect that fires has a value. */
export function isApplicable(task: Task, state: State, ref: ActionRef): boolean {
  const action = resolve(task, ref);
  return satisfies(task, state, action.precondition) && (!hasNumericEffects(action) || isDefined(task, state, action));
}

/** The state after an applicable action. */
export function applied(task: Task, state: State, ref: ActionRef): State {
  const next = state.slice();
  applyInPlace(task, next, ref);
  return next;
}

export function applyInPlace(task: Task, state: State, ref: ActionRef): void {
  applyEffects(task, state, resolve(task, ref));
  deriveFacts(task, state);
}

/** Like `applyInPlace`, but leaves the derived facts as they were. */
export function applyEffects(task: Task, state: State, action: GroundAction): void {
  const { conditional } = action;
  if (conditional.length === 0 && action.updates.length === 0) {
    clearAll(state, action.deletes);
    setAll(state, action.adds);
    return;
  }
  const count = collectFiring(task, state, action);
  applyUpdates(task, state, count);
  for (let i = 0; i < count; i++) clearAll(state, firing[i].deletes);
  for (let i = 0; i < count; i++) setAll(state, firing[i].adds);
}

/** What an applicable action costs in `state`, which it turns into `next`. */
export function stepCost(task: Task, state: State, action: GroundAction, next: State): number {
  const cost = action.cost + charged(task, state, action);
  const potential = task.metric?.potential;
  if (!potential) return cost;
  return cost + (evaluate(task, next, potential) || 0) - (evaluate(task, state, potential) || 0);
}

export function hasNumericEffects(action: GroundAction): boolean {
  if (action.updates.length > 0 || action.charges !== undefined) return true;
  return action.conditional.length > 0 && action.conditional.some((effect) => effect.updates.length > 0);
}

function resolve(task: Task, ref: ActionRef): GroundAction {
  return typeof ref === 'number' ? task.actions[ref] : ref;
}

/** Tries the updates and takes them back, which costs less than a copy of a large state. */
function isDefined(task: Task, state: State, action: GroundAction): boolean {
  let defined = true;
  for (let at = applyUpdates(task, state, collectFiring(task, state, action)) - 1; at >= 0; at--) {
    if (Number.isNaN(readNumber(task, state, updated[at]))) defined = false;
    writeNumber(task, state, updated[at], replaced[at]);
  }
  return defined && !Number.isNaN(charged(task, state, action));
}

function charged(task: Task, state: State, action: GroundAction): number {
  if (action.charges === undefined) return 0;
  let sum = 0;
  for (const { condition, value } of action.charges) {
    if (satisfies(task, state, condition)) sum += evaluate(task, state, value);
  }
  return sum;
}

function collectFiring(task: Task, state: State, action: GroundAction): number {
  const { conditional } = action;
  let count = 0;
  firing[count++] = action;
  for (let i = 0; i < conditional.length; i++) {
    if (satisfies(task, state, conditional[i].condition)) firing[count++] = conditional[i];
  }
  return count;
}

/** Applies the updates of the first `count` firing effects, and returns how many there were. */
function applyUpdates(task: Task, state: State, count: number): number {
  let at = 0;
  for (let i = 0; i < count; i++)
    for (const { value } of firing[i].updates) operands[at++] = evaluate(task, state, value);
  at = 0;
  for (let i = 0; i < count; i++) {
    for (const { assignment, index } of firing[i].updates) {
      updated[at] = index;
      replaced[at] = readNumber(task, state, index);
      writeNumber(task, state, index, assigned(assignment, replaced[at], operands[at]));
      at++;
    }
  }
  return at;
}

function setAll(state: State, facts: readonly number[]): void {
  for (let i = 0; i < facts.length; i++) state[facts[i] >> 5] |= 1 << (facts[i] & 31);
}

function clearAll(state: State, facts: readonly number[]): void {
  for (let i = 0; i < facts.length; i++) state[facts[i] >> 5] &= ~(1 << (facts[i] & 31));
}
