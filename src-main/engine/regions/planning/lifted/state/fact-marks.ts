import type { Table } from './table';
import { doubled } from './writes';

/** A larger table is left to the ledger's hash table, whose size follows what a turn touches. */
const MOST_CELLS = 2 ** 20;
/** A mark is the turn's stamp above the bits of the kinds of access. */
const KINDS = 0xff;
const [FIRST_STAMP, LAST_STAMP] = [KINDS + 1, 2 ** 30];

/** The part of a ledger for tables of facts that are small enough to have a mark for each cell. */
export class FactMarks {
  /** Holds 1 for each table that is kept here. */
  readonly has: Uint8Array;
  /** The marks of each table, by cell. The first mark of a table stands for the whole table. */
  private readonly marks: Int32Array[];
  /** For each access of the action in question: its table, its mark's position and its kind. */
  private listed = new Int32Array(192);
  private count = 0;
  private stamp = FIRST_STAMP;

  constructor(tables: readonly Table[]) {
    this.has = Uint8Array.from(tables, ({ layout }) =>
      Number(layout.isFluent && layout.isDense && !layout.isNumber && layout.cells <= MOST_CELLS),
    );
    this.marks = Array.from(tables, ({ layout }, table) => new Int32Array(this.has[table] * (layout.cells + 1)));
  }

  clear(): void {
    this.stamp += FIRST_STAMP;
    if (this.stamp < LAST_STAMP) return;
    for (const marks of this.marks) marks.fill(0);
    this.stamp = FIRST_STAMP;
  }

  beginAction(): void {
    this.count = 0;
  }

  /** Lists an access, and returns the kinds of access that the turn has had to that fact so far. */
  touch(table: number, cell: number, kind: number): number {
    const at = this.count;
    if (at === this.listed.length) this.listed = doubled(this.listed);
    const { listed } = this;
    listed[at] = table;
    listed[at + 1] = cell + 1;
    listed[at + 2] = kind;
    this.count = at + 3;
    const mark = this.marks[table][(cell + 1) | 0];
    return mark > this.stamp ? mark & KINDS : 0;
  }

  record(): void {
    const { listed, stamp } = this;
    for (let at = 0; at < this.count; at += 3) {
      const marks = this.marks[listed[at]];
      marks[listed[at + 1]] = Math.max(marks[listed[at + 1]], stamp) | listed[at + 2];
    }
  }
}
