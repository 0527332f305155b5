import { type Lists, ListsBuilder } from '../../../../search/heuristics/lists';
import type { State, Task } from '../../../../task/task';
import { ACCESSES, type Footprints } from './footprint';
import { SharedNumbers } from './shared-numbers';

/** The low bits of a touch are its kind, as in `ACCESSES`, and above those come two flags. */
const KIND_MASK = 7;
const READS = 8;
/** This flag marks an access that only tests, increases or decreases a number. */
const SHARES = 16;
const KIND_BITS = 5;
const ONLY_READS = ACCESSES.indexOf('reads');
/** The kind of an assignment, or of two kinds of access by one action. It commutes with nothing. */
const EXCLUSIVE = ACCESSES.indexOf('assigns');
const LAST_TURN = 2 ** 30;

/**
 * Records which variables the actions in a sequence of turns touch, to find the earliest turn that a further action
 * fits into. Each call costs time for one footprint.
 *
 * The accesses to a variable come in phases of one kind. `phases` has three cells for each variable: the kind of its
 * latest phase, the first turn open to that kind, and the first turn after the phase. Turns count from `origin`, which
 * is raised to clear the ledger.
 */
export class InterferenceLedger {
  /** For each action, the variables that it touches. Each is shifted left, with the kind of access in the low bits. */
  private readonly touches: Lists;
  /** Holds 1 for each action that may interfere with another agent's. One agent's actions never share a turn anyway. */
  readonly isContested: Uint8Array;
  /** Whether actions of several lanes may share a number that one of them tests. */
  readonly sharesNumbers: boolean;
  private readonly phases: Int32Array;
  private readonly shared: SharedNumbers;
  private readonly firstNumber: number;
  private state: State | undefined;
  private origin = 0;
  private end = 0;

  constructor(task: Task, footprints: Footprints, laneOf: Int32Array) {
    const variables = task.facts.length + task.numbers.length;
    this.phases = new Int32Array(3 * variables);
    this.shared = new SharedNumbers(task);
    this.firstNumber = task.facts.length;
    const touches = new ListsBuilder();
    const kinds = new Int8Array(variables).fill(-1);
    for (const action of task.actions) {
      const footprint = footprints.measure(action);
      const touched: number[] = [];
      ACCESSES.forEach((access, kind) => {
        for (const variable of footprint[access]) {
          const known = kinds[variable];
          if (known < 0) {
            touched.push(variable);
            kinds[variable] = kind === ONLY_READS ? kind | READS : kind;
          } else if ((known & KIND_MASK) !== kind) kinds[variable] = EXCLUSIVE | (known & READS);
        }
      });
      for (const variable of touched) {
        const shares =
          variable >= this.firstNumber &&
          !footprint.assigns.includes(variable) &&
          ((kinds[variable] & READS) === 0 || footprint.tests.includes(variable));
        touches.add((variable << KIND_BITS) | kinds[variable] | (shares ? SHARES : 0));
        kinds[variable] = -1;
      }
      touches.endList();
    }
    this.touches = touches.build();
    this.isContested = contestedAmong(this.touches, laneOf, variables);
    const { starts, items } = this.touches;
    this.sharesNumbers = this.isContested.some(
      (isContested, action) =>
        isContested === 1 &&
        items
          .subarray(starts[action], starts[action + 1])
          .some((touch) => (touch & SHARES) !== 0 && (touch & READS) !== 0),
    );
  }

  pushWrites(action: number, into: number[]): void {
    const { starts, items } = this.touches;
    for (let at = starts[action], end = starts[action + 1]; at < end; at++)
      if ((items[at] & KIND_MASK) !== ONLY_READS) into.push(items[at] >> KIND_BITS);
  }

  pushReads(action: number, into: number[]): void {
    const { starts, items } = this.touches;
    for (let at = starts[action], end = starts[action + 1]; at < end; at++)
      if ((items[at] & READS) !== 0) into.push(items[at] >> KIND_BITS);
  }

  /**
   * Starts a new sequence of turns. If a `state` is given, tests and changes of a number may share a turn when every
   * order of them works. For one turn, pass the state before it. For several, apply each action to the state after
   * recording it.
   */
  clear(state?: State): void {
    this.state = state;
    if (this.end > LAST_TURN) {
      this.phases.fill(0);
      this.shared.clear();
      this.end = 0;
    }
    this.origin = this.end;
  }

  /** Returns the first turn, counted from 0, that comes after every recorded action that this one interferes with. */
  earliestTurn(action: number): number {
    const { phases, origin, state } = this;
    const { starts, items } = this.touches;
    let turn = origin;
    for (let at = starts[action], end = starts[action + 1]; at < end; at++) {
      const cell = 3 * (items[at] >> KIND_BITS);
      const kind = items[at] & KIND_MASK;
      const open = phases[kind === phases[cell] && kind !== EXCLUSIVE ? cell + 1 : cell + 2];
      if (open <= turn) continue;
      const joins =
        state !== undefined &&
        (items[at] & SHARES) !== 0 &&
        open === phases[cell + 2] &&
        this.shared.admits((items[at] >> KIND_BITS) - this.firstNumber, open - 1, action, state);
      turn = joins ? open - 1 : open;
    }
    return turn - origin;
  }

  /** Records an action in a turn, which must not be before its `earliestTurn`. */
  record(action: number, turn: number): void {
    const { phases, state } = this;
    const { starts, items } = this.touches;
    const next = this.origin + turn + 1;
    if (next > this.end) this.end = next;
    for (let at = starts[action], end = starts[action + 1]; at < end; at++) {
      const cell = 3 * (items[at] >> KIND_BITS);
      const kind = items[at] & KIND_MASK;
      if (kind !== phases[cell]) {
        phases[cell] = kind;
        phases[cell + 1] = phases[cell + 2];
      }
      if (next > phases[cell + 2]) phases[cell + 2] = next;
      const number = (items[at] >> KIND_BITS) - this.firstNumber;
      if (state === undefined || number < 0) continue;
      if ((items[at] & SHARES) !== 0) this.shared.add(number, next - 1, action, state);
      else this.shared.close(number, next - 1);
    }
  }

  /** Whether any action reads or writes the variable. */
  isTouched(variable: number): boolean {
    return this.touches.items.some((touch) => touch >> KIND_BITS === variable);
  }
}

function contestedAmong({ starts, items }: Lists, laneOf: Int32Array, variables: number): Uint8Array {
  const [UNTOUCHED, SEVERAL] = [-1, -2];
  const lanes = new Int32Array(variables).fill(UNTOUCHED);
  const kinds = new Int32Array(variables).fill(UNTOUCHED);
  for (let action = 0; action < laneOf.length; action++) {
    for (let at = starts[action]; at < starts[action + 1]; at++) {
      const [variable, kind] = [items[at] >> KIND_BITS, items[at] & KIND_MASK];
      lanes[variable] = lanes[variable] === UNTOUCHED || lanes[variable] === laneOf[action] ? laneOf[action] : SEVERAL;
      kinds[variable] = kinds[variable] === UNTOUCHED || kinds[variable] === kind ? kind : EXCLUSIVE;
    }
  }
  const isContested = new Uint8Array(laneOf.length);
  for (let action = 0; action < laneOf.length; action++) {
    for (let at = starts[action]; at < starts[action + 1]; at++)
      if (lanes[items[at] >> KIND_BITS] === SEVERAL && kinds[items[at] >> KIND_BITS] === EXCLUSIVE)
        isContested[action] = 1;
  }
  return isContested;
}
