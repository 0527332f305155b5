/** The code of a fact that never holds. */
export const NEVER = -1;
/** The code of a fact that always holds, or of a number that keeps its first value. */
export const ALWAYS = -2;
/** The code of what may change, until it gets its index in the state. */
export const CHANGING = -3;

const NO_ROWS: readonly number[] = [];

/**
 * A set of tuples of objects, numbered in the order of arrival. A tuple is passed as `slots`, the places
 * in `values` that hold its objects. Joins see only the rows that have been published.
 */
export class Relation {
  size = 0;
  published = 0;
  /** The objects of all rows, one row after another. */
  readonly cells: number[] = [];
  /** For each row, its index in the state or one of the codes above. */
  readonly codes: number[] = [];
  /** True if no action, rule or outside change writes it. */
  isStatic = true;
  private table = new Int32Array(16);
  /** For each position and object, the published rows that have that object there. An index is built on first use. */
  private readonly indexes: ((number[] | undefined)[] | undefined)[];

  constructor(
    readonly name: string,
    readonly arity: number,
  ) {
    this.indexes = new Array(arity).fill(undefined);
  }

  /** Returns the tuple's row, or -1. */
  find(values: readonly number[], slots: readonly number[]): number {
    return this.table[this.locate(values, slots)] - 1;
  }

  /** Returns the tuple's row. A new row is added with `code`. */
  add(values: readonly number[], slots: readonly number[], code: number): number {
    const at = this.locate(values, slots);
    if (this.table[at] !== 0) return this.table[at] - 1;
    for (let i = 0; i < this.arity; i++) this.cells.push(values[slots[i]]);
    this.codes.push(code);
    this.table[at] = ++this.size;
    if (2 * this.size > this.table.length) this.grow();
    return this.size - 1;
  }

  /** Copies a row's objects to `slots`. */
  load(row: number, values: number[], slots: readonly number[]): void {
    for (let i = 0; i < this.arity; i++) values[slots[i]] = this.cells[row * this.arity + i];
  }

  /** Shows the next row to joins, and returns it. */
  publish(): number {
    const row = this.published++;
    for (let position = 0; position < this.arity; position++) {
      const index = this.indexes[position];
      if (index !== undefined) this.file(index, position, row);
    }
    return row;
  }

  rowsWith(position: number, object: number): readonly number[] {
    let index = this.indexes[position];
    if (index === undefined) {
      index = [];
      this.indexes[position] = index;
      for (let row = 0; row < this.published; row++) this.file(index, position, row);
    }
    return object < index.length ? (index[object] ?? NO_ROWS) : NO_ROWS;
  }

  /** Every row, ordered by its objects: a radix sort from the last position to the first. */
  sortedRows(objectCount: number): Int32Array {
    const { size, arity, cells } = this;
    let rows = new Int32Array(size);
    for (let row = 0; row < size; row++) rows[row] = row;
    if (size < 2) return rows;
    let sorted = new Int32Array(size);
    for (let position = arity - 1; position >= 0; position--) {
      const starts = new Int32Array(objectCount + 1);
      for (let row = 0; row < size; row++) starts[cells[row * arity + position] + 1]++;
      for (let object = 0; object < objectCount; object++) starts[object + 1] += starts[object];
      for (let i = 0; i < size; i++) sorted[starts[cells[rows[i] * arity + position]]++] = rows[i];
      [rows, sorted] = [sorted, rows];
    }
    return rows;
  }

  private file(index: (number[] | undefined)[], position: number, row: number): void {
    const object = this.cells[row * this.arity + position];
    while (index.length <= object) index.push(undefined);
    if (index[object]?.push(row) === undefined) index[object] = [row];
  }

  private locate(values: readonly number[], slots: readonly number[]): number {
    const { arity, table, cells } = this;
    let hash = 0;
    for (let i = 0; i < arity; i++) hash = mix(hash, values[slots[i]]);
    const mask = table.length - 1;
    for (let at = hash & mask; ; at = (at + 1) & mask) {
      if (table[at] === 0) return at;
      const start = (table[at] - 1) * arity;
      let i = 0;
      while (i < arity && cells[start + i] === values[slots[i]]) i++;
      if (i === arity) return at;
    }
  }

  private grow(): void {
    const { arity, cells } = this;
    const table = new Int32Array(4 * this.table.length);
    const mask = table.length - 1;
    for (let row = 0; row < this.size; row++) {
      let hash = 0;
      for (let i = 0; i < arity; i++) hash = mix(hash, cells[row * arity + i]);
      let at = hash & mask;
      while (table[at] !== 0) at = (at + 1) & mask;
      table[at] = row + 1;
    }
    this.table = table;
  }
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash + value + 1, 0x9e3779b1);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}
