import { decimalResult, decimalSum } from '../../../../pddl/decimal';
import type { Table } from './table';

/** A fact is written with `SET`, to 1 or 0. */
export const [SET, SHIFT, MULTIPLY, DIVIDE] = [0, 1, 2, 3];

export function doubled<List extends Int32Array | Float64Array>(list: List): List {
  const larger = new (list.constructor as new (length: number) => List)(2 * list.length);
  larger.set(list);
  return larger;
}

/**
 * Holds the changes that effects have asked for and that are not yet applied. Each field is an array with a row per
 * write.
 */
export class WriteBuffer {
  count = 0;
  /** The agent whose effects are being buffered, or -1. */
  writer = -1;
  /** During a trial, this holds 0 for each table whose quantified effects can be skipped. */
  matters: Uint8Array | undefined = undefined;
  tables = new Int32Array(64);
  operations = new Int32Array(64);
  writers = new Int32Array(64);
  cells = new Float64Array(64);
  amounts = new Float64Array(64);

  push(table: number, operation: number, cell: number, amount: number): void {
    const at = this.count++;
    if (at === this.tables.length) this.grow();
    this.tables[at] = table;
    this.operations[at] = operation;
    this.writers[at] = this.writer;
    this.cells[at] = cell;
    this.amounts[at] = amount;
  }

  /** Returns what a write would turn the value `old` into, or NaN if it has no result. */
  result(at: number, old: number): number {
    const operation = this.operations[at];
    const amount = this.amounts[at];
    if (operation === SET) return amount + 0;
    if (operation === SHIFT) return decimalSum(old, amount) + 0;
    if (operation === MULTIPLY) return decimalResult(old * amount) + 0;
    return amount === 0 ? Number.NaN : decimalResult(old / amount) + 0;
  }

  /** Returns the first write from `from` on that has no result, or -1. */
  firstUndefined(tables: readonly Table[], from: number): number {
    for (let at = from; at < this.count; at++) {
      const old = this.operations[at] === SET ? 0 : tables[this.tables[at]].get(this.cells[at]);
      if (Number.isNaN(this.amounts[at])) return at;
      if (Number.isNaN(this.result(at, Number.isNaN(old) && this.isSetBefore(from, at) ? 0 : old))) return at;
    }
    return -1;
  }

  private isSetBefore(from: number, at: number): boolean {
    for (let earlier = from; earlier < at; earlier++)
      if (this.tables[earlier] === this.tables[at] && this.cells[earlier] === this.cells[at]) return true;
    return false;
  }

  private grow(): void {
    this.tables = doubled(this.tables);
    this.operations = doubled(this.operations);
    this.writers = doubled(this.writers);
    this.cells = doubled(this.cells);
    this.amounts = doubled(this.amounts);
  }
}
