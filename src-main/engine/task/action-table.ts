import { decimalSum } from '../pddl/decimal';
import { numberAt, setNumberAt } from './numbers';
import { factWords, type GroundAction, type GroundExpression, type State, type Task } from './task';
import { applyEffects, isApplicable } from './transition';

const [BELOW, EQUAL, ABOVE, UNDEFINED] = [1, 2, 4, 8];
const OUTCOMES = { '<': BELOW, '<=': BELOW | EQUAL, '=': EQUAL, '>=': EQUAL | ABOVE, '>': ABOVE };
const DEFINED = BELOW | EQUAL | ABOVE;
const NOT_PLAIN = -1;

/**
 * A task's actions in one block of memory, for worlds that test and apply thousands of them in a turn.
 *
 * An action is four lists in `code`, each led by its length: the tests of numbers (word, allowed outcomes, constant),
 * the literals needed, the updates (word, whether it assigns, constant) and the literals set. A literal is a fact, or
 * `~fact` for its negation. An action that does not fit this form is left to the general code.
 */
export class ActionTable {
  private readonly starts: Int32Array;
  /** Where each action's updates begin. */
  private readonly effectStarts: Int32Array;
  private readonly code: Int32Array;
  private readonly constants: Float64Array;
  /** For each action of a batch: its index, where its updates begin, and their number. */
  private batch = new Int32Array(0);

  constructor(private readonly task: Task) {
    const code: number[] = [];
    const constants = new Map<number, number>();
    const constant = (value: number): number => constants.get(value) ?? constants.set(value, constants.size).size - 1;
    const word = (number: number): number => factWords(task) + 2 * number;
    this.effectStarts = new Int32Array(task.actions.length).fill(NOT_PLAIN);
    this.starts = Int32Array.from(task.actions, (action) => {
      if (!isPlain(action)) return NOT_PLAIN;
      const { precondition, updates, adds, deletes } = action;
      const start = code.length;
      const shifts = updates.filter(({ assignment }) => assignment !== 'assign');
      code.push(precondition.comparisons.length + shifts.length);
      for (const { comparator, left, right, negated, holdsIfUndefined } of precondition.comparisons)
        code.push(
          word(operandOf(left)),
          (OUTCOMES[comparator] ^ (negated ? DEFINED : 0)) | (holdsIfUndefined ? UNDEFINED : 0),
          constant(operandOf(right)),
        );
      for (const { index } of shifts) code.push(word(index), DEFINED, constant(0));
      code.push(precondition.positive.length + precondition.negative.length);
      for (const fact of precondition.positive) code.push(fact);
      for (const fact of precondition.negative) code.push(~fact);
      this.effectStarts[action.index] = code.length;
      code.push(updates.length);
      for (const { assignment, index, value } of updates) {
        const amount = assignment === 'decrease' ? -operandOf(value) : operandOf(value);
        code.push(word(index), Number(assignment === 'assign'), constant(amount));
      }
      code.push(deletes.length + adds.length);
      for (const fact of deletes) code.push(~fact);
      for (const fact of adds) code.push(fact);
      return start;
    });
    this.code = Int32Array.from(code);
    this.constants = Float64Array.from(constants.keys());
  }

  /**
   * Returns an action's tests of numbers, for `passes`. Returns `undefined` if the action is left to the general code.
   */
  testsOf(action: number): Int32Array | undefined {
    const start = this.starts[action];
    return start === NOT_PLAIN ? undefined : this.code.subarray(start, start + 1 + 3 * this.code[start]);
  }

  isApplicable(state: State, action: number): boolean {
    const { code } = this;
    const start = this.starts[action];
    if (start === NOT_PLAIN) return isApplicable(this.task, state, action);
    let at = start + 1 + 3 * code[start];
    for (let left = code[at++]; left > 0; left--) {
      const sign = code[at] >> 31;
      const fact = code[at++] ^ sign;
      if ((((state[fact >> 5] >> (fact & 31)) ^ sign) & 1) === 0) return false;
    }
    return this.passes(state, code, start);
  }

  /** Applies an action's effects, and leaves the derived facts as they were. */
  applyEffects(state: State, action: number): void {
    const at = this.effectStarts[action];
    if (at === NOT_PLAIN) applyEffects(this.task, state, this.task.actions[action]);
    else this.applyPlain(state, at, this.code[at]);
  }

  /**
   * Calls `applyEffects` for each action. They are looked up first, in loops without branches, so that cache misses
   * overlap.
   */
  applyAll(state: State, actions: readonly GroundAction[]): void {
    const end = 3 * actions.length;
    if (this.batch.length < end) this.batch = new Int32Array(2 * end);
    const { batch, effectStarts, code } = this;
    for (let at = 0; at < actions.length; at++) batch[3 * at] = actions[at].index;
    for (let at = 0; at < end; at += 3) batch[at + 1] = effectStarts[batch[at]];
    for (let at = 0; at < end; at += 3) batch[at + 2] = code[Math.max(batch[at + 1], 0)];
    for (let at = 0; at < end; at += 3) {
      if (batch[at + 1] === NOT_PLAIN) applyEffects(this.task, state, this.task.actions[batch[at]]);
      else this.applyPlain(state, batch[at + 1], batch[at + 2]);
    }
  }

  private applyPlain(state: State, start: number, updates: number): void {
    const { code, constants } = this;
    let at = start + 1;
    for (let left = updates; left > 0; left--, at += 3) {
      const amount = constants[code[at + 2]];
      setNumberAt(state, code[at], code[at + 1] === 1 ? amount : decimalSum(numberAt(state, code[at]), amount));
    }
    for (let left = code[at++]; left > 0; left--) {
      const literal = code[at++];
      if (literal >= 0) state[literal >> 5] |= 1 << (literal & 31);
      else state[~literal >> 5] &= ~(1 << (~literal & 31));
    }
  }

  passes(state: State, code: Int32Array, start: number): boolean {
    const { constants } = this;
    for (let at = start + 1, left = code[start]; left > 0; left--, at += 3) {
      const value = numberAt(state, code[at]);
      const bound = constants[code[at + 2]];
      const outcome = value > bound ? ABOVE : value < bound ? BELOW : value === bound ? EQUAL : UNDEFINED;
      if ((outcome & code[at + 1]) === 0) return false;
    }
    return true;
  }
}

/** A number's index, or a constant's value. */
function operandOf(expression: GroundExpression): number {
  if (expression.kind === 'arithmetic') return Number.NaN;
  return expression.kind === 'variable' ? expression.index : expression.value;
}

function isFiniteConstant(expression: GroundExpression): boolean {
  return expression.kind === 'constant' && Number.isFinite(expression.value);
}

function isPlain({ conditional, charges, precondition, updates }: GroundAction): boolean {
  return (
    conditional.length === 0 &&
    charges === undefined &&
    precondition.comparisons.every(({ left, right }) => left.kind === 'variable' && isFiniteConstant(right)) &&
    updates.every(
      ({ assignment, index, value }, position) =>
        !assignment.startsWith('scale') &&
        isFiniteConstant(value) &&
        updates.findIndex((other) => other.index === index) === position,
    )
  );
}
