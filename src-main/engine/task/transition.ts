import { satisfies } from './conditions';
import { Derivation } from './derivation';
import { assigned, evaluate, readNumber, writeNumber } from './numbers';
import type { GroundAction, GroundEffect, State, Task } from './task';

export { satisfies };

/** An action, or its index in the task. */
export type ActionRef = GroundAction | number;

const derivations = new WeakMap<Task, Derivation>();
let scratch: State = new Int32Array(0);
const firing: GroundEffect[] = [];

/** Brings the derived facts up to date after basic facts or numbers were set by hand. */
export function deriveFacts(task: Task, state: State): void {
  if (task.facts.length === task.basicFactCount) return;
  let derivation = derivations.get(task);
  if (!derivation) {
    derivation = new Derivation(task);
    derivations.set(task, derivation);
  }
  derivation.run(state);
}

/** The precondition holds, and every numeric effect that fires has a value. */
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
  if (task.numbers.length > 0) {
    const before = copyToScratch(state);
    for (let i = 0; i < count; i++) applyUpdates(task, before, state, firing[i]);
  }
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

function isDefined(task: Task, state: State, action: GroundAction): boolean {
  const count = collectFiring(task, state, action);
  const after = copyToScratch(state);
  for (let i = 0; i < count; i++) if (!applyUpdates(task, state, after, firing[i])) return false;
  return !Number.isNaN(charged(task, state, action));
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

/** Returns whether every new value is defined. */
function applyUpdates(task: Task, before: State, after: State, effect: GroundEffect): boolean {
  let defined = true;
  for (const { assignment, index, value } of effect.updates) {
    const result = assigned(assignment, readNumber(task, after, index), evaluate(task, before, value));
    writeNumber(task, after, index, result);
    if (Number.isNaN(result)) defined = false;
  }
  return defined;
}

function copyToScratch(state: State): State {
  if (scratch.length < state.length) scratch = new Int32Array(state.length);
  scratch.set(state);
  return scratch;
}

function setAll(state: State, facts: readonly number[]): void {
  for (let i = 0; i < facts.length; i++) state[facts[i] >> 5] |= 1 << (facts[i] & 31);
}

function clearAll(state: State, facts: readonly number[]): void {
  for (let i = 0; i < facts.length; i++) state[facts[i] >> 5] &= ~(1 << (facts[i] & 31));
}
