import type { Table } from '../state/table';
import { doubled } from '../state/writes';

/** The ways in which an action can touch a fact or a number, as bits. The last two test a number against a bound. */
export const [READ, ADD, DELETE, SHIFT, ASSIGN, AT_LEAST, AT_MOST] = [1, 2, 4, 8, 16, 32, 64];
/** In place of a cell: any fact of the table, as a stored derived predicate reads them. */
export const WHOLE_TABLE = -1;

const TESTS = AT_LEAST | AT_MOST;

/** Whether one access can stand in the way of another. A test and a shift do so only for some values. */
export function clash(first: number, second: number): boolean {
  const both = first | second;
  return (both & ~(READ | TESTS)) !== 0 && (first !== second || first === ASSIGN);
}

/** By slot: the key, the sums of all decreases and of all increases, and the bounds that their results must keep. */
const [KEY, DECREASES, INCREASES, FLOOR, CEILING, SLOT] = [0, 1, 2, 3, 4, 5];

/**
 * What the actions of one turn touch, so that each further one can be checked in the time of its own footprint. The
 * footprint of the action in question is listed with `touch`, and then tested with `fits` and entered with `record`.
 */
export class Ledger {
  private count = 0;
  /** For each listed access: its key, its kind and its amount. */
  private listed = new Float64Array(192);
  /** A hash table with open addressing. A slot is in use where its stamp is that of this turn. */
  private stamps = new Int32Array(256);
  private kinds = new Int32Array(256);
  private slots = new Float64Array(256 * SLOT);
  private used = 0;
  private stamp = 1;

  constructor(private readonly tables: readonly Table[]) {}

  clear(): void {
    this.used = 0;
    if (++this.stamp < 2 ** 30) return;
    this.stamps.fill(0);
    this.stamp = 1;
  }

  beginAction(): void {
    this.count = 0;
  }

  /** `amount` is the size of a shift or the bound of a test. */
  touch(table: number, cell: number, kind: number, amount: number): void {
    const at = this.count;
    if (at === this.listed.length) this.listed = doubled(this.listed);
    this.listed[at] = (cell + 1) * this.tables.length + table;
    this.listed[at + 1] = kind;
    this.listed[at + 2] = amount;
    this.count += 3;
  }

  fits(): boolean {
    const { listed } = this;
    for (let at = 0; at < this.count && this.used > 0; at += 3) {
      const slot = this.find(listed[at]);
      if (this.stamps[slot] !== this.stamp) continue;
      const kind = listed[at + 1] | 0;
      const known = this.kinds[slot];
      if (!clash(kind, known)) continue;
      if (((kind | known) & ~(SHIFT | TESTS)) !== 0 || !this.keepsBounds(slot, at)) return false;
    }
    return true;
  }

  record(): void {
    const { listed } = this;
    for (let at = 0; at < this.count; at += 3) {
      if (2 * this.used > this.stamps.length) this.grow();
      const key = listed[at];
      const kind = listed[at + 1] | 0;
      const amount = listed[at + 2];
      const slot = this.find(key);
      const { slots } = this;
      const base = slot * SLOT;
      if (this.stamps[slot] !== this.stamp) {
        this.stamps[slot] = this.stamp;
        this.kinds[slot] = 0;
        this.used++;
        slots[base + KEY] = key;
        slots[base + DECREASES] = 0;
        slots[base + INCREASES] = 0;
        slots[base + FLOOR] = Number.NEGATIVE_INFINITY;
        slots[base + CEILING] = Number.POSITIVE_INFINITY;
      }
      this.kinds[slot] |= kind;
      // An action's own shifts come after its tests, so they move the bound with them.
      if (kind === SHIFT) slots[base + (amount < 0 ? DECREASES : INCREASES)] += amount;
      else if (kind === AT_LEAST) slots[base + FLOOR] = Math.max(slots[base + FLOOR], amount + this.ownShift(key, -1));
      else if (kind === AT_MOST)
        slots[base + CEILING] = Math.min(slots[base + CEILING], amount + this.ownShift(key, 1));
    }
  }

  /** Whether every test of a number holds after all the other actions' decreases, and after all their increases. */
  private keepsBounds(slot: number, at: number): boolean {
    const { listed, slots, tables } = this;
    const key = listed[at];
    const value = tables[key % tables.length].get(Math.floor(key / tables.length) - 1);
    const lowest = value + slots[slot * SLOT + DECREASES];
    const highest = value + slots[slot * SLOT + INCREASES];
    if (listed[at + 1] === AT_LEAST) return lowest >= listed[at + 2];
    if (listed[at + 1] === AT_MOST) return highest <= listed[at + 2];
    return (
      lowest + this.ownShift(key, -1) >= slots[slot * SLOT + FLOOR] &&
      highest + this.ownShift(key, 1) <= slots[slot * SLOT + CEILING]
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

  /** The slot that has the key, or the free one where it belongs. */
  private find(key: number): number {
    const mask = this.stamps.length - 1;
    let slot = (Math.imul(key, 0x9e3779b1) >>> 8) & mask;
    while (this.stamps[slot] === this.stamp && this.slots[slot * SLOT + KEY] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const { stamps, kinds, slots } = this;
    this.stamps = new Int32Array(4 * stamps.length);
    this.kinds = new Int32Array(4 * kinds.length);
    this.slots = new Float64Array(4 * slots.length);
    for (let old = 0; old < stamps.length; old++) {
      if (stamps[old] !== this.stamp) continue;
      const slot = this.find(slots[old * SLOT + KEY]);
      this.stamps[slot] = this.stamp;
      this.kinds[slot] = kinds[old];
      this.slots.set(slots.subarray(old * SLOT, (old + 1) * SLOT), slot * SLOT);
    }
  }
}
