import { decimalSum } from '../../../../pddl/decimal';
import { evaluate, readNumber } from '../../../../task/numbers';
import type { GroundEffect, State, Task } from '../../../../task/task';
import { satisfies } from '../../../../task/transition';
import { asTest } from './footprint';

/** The least that a number may come to when all the turn's decreases are applied, or the most with all increases. */
interface Limit {
  value: number;
  isStrict: boolean;
}

/** What the actions of one turn do to a number and ask of it. */
interface Tally {
  /** The number with all their decreases applied, and with all their increases. */
  lowest: number;
  highest: number;
  floor: Limit;
  ceiling: Limit;
}

const NO_FLOOR: Limit = { value: Number.NEGATIVE_INFINITY, isStrict: false };
const NO_CEILING: Limit = { value: Number.POSITIVE_INFINITY, isStrict: false };

/**
 * Decides whether actions that test, increase and decrease one number can share a turn. They can where each test still
 * holds with all the other actions' decreases applied, and with all their increases. For each number it knows only the
 * latest turn that touches it.
 */
export class SharedNumbers {
  private readonly turns: Int32Array;
  /** A number has no tally if an action of that turn assigns it, or reads it other than by a test. */
  private readonly tallies: (Tally | undefined)[];

  constructor(private readonly task: Task) {
    this.turns = new Int32Array(task.numbers.length).fill(-1);
    this.tallies = task.numbers.map(() => undefined);
  }

  clear(): void {
    this.turns.fill(-1);
  }

  admits(number: number, turn: number, action: number, state: State): boolean {
    const tally = this.tallies[number];
    if (!tally || this.turns[number] !== turn) return false;
    const { lowest, highest, floor, ceiling } = this.joined(tally, number, action, state);
    return (
      (floor.isStrict ? lowest > floor.value : lowest >= floor.value) &&
      (ceiling.isStrict ? highest < ceiling.value : highest <= ceiling.value)
    );
  }

  add(number: number, turn: number, action: number, state: State): void {
    if (turn > this.turns[number]) {
      const value = readNumber(this.task, state, number);
      this.turns[number] = turn;
      this.tallies[number] = { lowest: value, highest: value, floor: NO_FLOOR, ceiling: NO_CEILING };
    }
    const tally = this.tallies[number];
    if (!tally) return;
    if (turn === this.turns[number]) this.tallies[number] = this.joined(tally, number, action, state);
    else {
      const shift = this.shiftBy(action, number, state);
      tally.lowest = decimalSum(tally.lowest, shift);
      tally.highest = decimalSum(tally.highest, shift);
    }
  }

  /** Keeps any further action that touches the number out of this turn. */
  close(number: number, turn: number): void {
    if (turn < this.turns[number]) return;
    this.turns[number] = turn;
    this.tallies[number] = undefined;
  }

  /** An action's own change comes after its test, so the limit that the test sets moves by that change. */
  private joined(tally: Tally, number: number, action: number, state: State): Tally {
    const shift = this.shiftBy(action, number, state);
    const [down, up] = [Math.min(shift, 0), Math.max(shift, 0)];
    let { floor, ceiling } = tally;
    for (const comparison of this.task.actions[action].precondition.comparisons) {
      const test = asTest(comparison);
      if (test?.index !== number) continue;
      const { isLower, isStrict } = test;
      const value = decimalSum(evaluate(this.task, state, test.bound), isLower ? down : up);
      if (isLower && (value > floor.value || (value === floor.value && isStrict))) floor = { value, isStrict };
      if (!isLower && (value < ceiling.value || (value === ceiling.value && isStrict))) ceiling = { value, isStrict };
    }
    return { lowest: decimalSum(tally.lowest, down), highest: decimalSum(tally.highest, up), floor, ceiling };
  }

  private shiftBy(index: number, number: number, state: State): number {
    const { task } = this;
    const action = task.actions[index];
    let shift = 0;
    const count = ({ updates }: GroundEffect): void => {
      for (const { assignment, index: updated, value } of updates) {
        if (updated !== number) continue;
        const amount = evaluate(task, state, value);
        shift = decimalSum(shift, assignment === 'decrease' ? -amount : amount);
      }
    };
    count(action);
    for (const effect of action.conditional) if (satisfies(task, state, effect.condition)) count(effect);
    return shift;
  }
}
