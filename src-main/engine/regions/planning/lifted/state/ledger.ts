import { FactMarks } from './fact-marks';
import type { Table } from './table';
import { doubled } from './writes';

/** The ways in which an action can touch a fact or a number, as bits. The last two test a number against a bound. */
export const [READ, ADD, DELETE, SHIFT, ASSIGN, AT_LEAST, AT_MOST] = [1, 2, 4, 8, 16, 32, 64];
/** Stands in for a cell, and means any fact of the table. A stored derived predicate reads a table in this way. */
export const WHOLE_TABLE = -1;

const TESTS = AT_LEAST | AT_MOST;

/** Whether one access can stand in the way of another. A test and a shift do so only for some values. */
export function clash(first: number, second: number): boolean {
  const both = first | second;
  return (both & ~(READ | TESTS)) !== 0 && (first !== second || first === ASSIGN);
}

/**
 * The fields of a slot: the key, the turn's stamp, the kinds of access, the sums of all decreases and of all increases,
 * and the bounds that the results must stay within.
 */
const [KEY, STAMP, KINDS, DECREASES, INCREASES, FLOOR, CEILING, SLOT] = [0, 1, 2, 3, 4, 5, 6, 8];

/**
 * Records what the actions of one turn touch, so that checking a further action costs time only for its own footprint.
 * List that footprint with `touch`, test it with `fits`, and add it to the turn with `record`.
 */
export class Ledger {
  private count = 0;
  /** For each listed access: its key, its kind and its amount. */
  private listed = new Float64Array(192);
  /** A hash table with open addressing. A slot is in use where its stamp is that of this turn. */
  private slots = new Float64Array(128 * SLOT);
  /** The listed accesses to numbers that others test or shift. */
  private readonly shared: number[] = [];
  private isInterfering = false;
  private used = 0;
  private stamp = 1;
  private readonly facts: FactMarks;

  constructor(private readonly tables: readonly Table[]) {
    this.facts = new FactMarks(tables);
  }

  clear(): void {
    this.facts.clear();
    this.used = 0;
    this.stamp++;
  }

  beginAction(): void {
    this.facts.beginAction();
    this.count = 0;
    this.isInterfering = false;
    while (this.shared.length > 0) this.shared.pop();
  }

  /**
   * Lists one access. `amount` is the size of a shift or the bound of a test. Returns true if the action is already
   * known to interfere, so that the rest need not be listed.
   */
  touch(table: number, cell: number, kind: number, amount: number): boolean {
    if (this.facts.has[table] === 0) return this.touchHashed(table, cell, kind, amount);
    const known = this.facts.touch(table, cell, kind);
    if (known === 0 || !clash(kind, known)) return false;
    this.isInterfering = true;
    return true;
  }

  private touchHashed(table: number, cell: number, kind: number, amount: number): boolean {
    const at = this.count;
    const key = (cell + 1) * this.tables.length + table;
    if (at === this.listed.length) this.listed = doubled(this.listed);
    this.listed[at] = key;
    this.listed[at + 1] = kind;
    this.listed[at + 2] = amount;
    this.count += 3;
    if (this.used === 0) return false;
    const slot = this.find(key);
    const known = this.slots[slot + KINDS] | 0;
    if (this.slots[slot + STAMP] !== this.stamp || !clash(kind, known)) return false;
    if (((kind | known) & ~(SHIFT | TESTS)) === 0) this.shared.push(at);
    else this.isInterfering = true;
    return this.isInterfering;
  }

  fits(): boolean {
    if (this.isInterfering) return false;
    for (const at of this.shared) if (!this.keepsBounds(this.find(this.listed[at]), at)) return false;
    return true;
  }

  record(): void {
    this.facts.record();
    const { listed } = this;
    for (let at = 0; at < this.count; at += 3) {
      if (2 * SLOT * this.used > this.slots.length) this.grow();
      const key = listed[at];
      const kind = listed[at + 1] | 0;
      const amount = listed[at + 2];
      const slot = this.find(key);
      const { slots } = this;
      if (this.slots[slot + STAMP] !== this.stamp) {
        this.slots[slot + STAMP] = this.stamp;
        slots[slot + KINDS] = 0;
        this.used++;
        slots[slot + KEY] = key;
        slots[slot + DECREASES] = 0;
        slots[slot + INCREASES] = 0;
        slots[slot + FLOOR] = Number.NEGATIVE_INFINITY;
        slots[slot + CEILING] = Number.POSITIVE_INFINITY;
      }
      slots[slot + KINDS] |= kind;
      // An action's own shifts come after its tests, so they move the bound with them.
      if (kind === SHIFT) slots[slot + (amount < 0 ? DECREASES : INCREASES)] += amount;
      else if (kind === AT_LEAST) slots[slot + FLOOR] = Math.max(slots[slot + FLOOR], amount + this.ownShift(key, -1));
      else if (kind === AT_MOST)
        slots[slot + CEILING] = Math.min(slots[slot + CEILING], amount + this.ownShift(key, 1));
    }
  }

  /** Whether every test of a number holds after all the other actions' decreases, and after all their increases. */
  private keepsBounds(slot: number, at: number): boolean {
    const { listed, slots, tables } = this;
    const key = listed[at];
    const value = tables[key % tables.length].get(Math.floor(key / tables.length) - 1);
    const lowest = value + slots[slot + DECREASES];
    const highest = value + slots[slot + INCREASES];
    if (listed[at + 1] === AT_LEAST) return lowest >= listed[at + 2];
    if (listed[at + 1] === AT_MOST) return highest <= listed[at + 2];
    return (
      lowest + this.ownShift(key, -1) >= slots[slot + FLOOR] && highest + this.ownShift(key, 1) <= slots[slot + CEILING]
    );
  }

  /** The sum of the listed shifts of one number that have a sign. */
  private ownShift(key: number, sign: number): number {
    const { listed } = this;
    let sum = 0;
    for (let at = 0; at < this.count; at += 3)
      if (listed[at] === key && listed[at + 1] === SHIFT && listed[at + 2] * sign > 0) sum += listed[at + 2];
    return sum;
  }

  /** The position of the slot that has the key, or of the free one where it belongs. */
  private find(key: number): number {
    const { slots, stamp } = this;
    const mask = slots.length - 1;
    let slot = ((Math.imul(key, 0x9e3779b1) >>> 8) * SLOT) & mask;
    while (slots[slot + STAMP] === stamp && slots[slot + KEY] !== key) slot = (slot + SLOT) & mask;
    return slot;
  }

  private grow(): void {
    const { slots } = this;
    this.slots = new Float64Array(2 * slots.length);
    for (let old = 0; old < slots.length; old += SLOT)
      if (slots[old + STAMP] === this.stamp)
        this.slots.set(slots.subarray(old, old + SLOT), this.find(slots[old + KEY]));
  }
}
