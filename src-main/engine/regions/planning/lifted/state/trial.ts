import type { Table } from './table';
import { doubled, type WriteBuffer } from './writes';

export function hashOf(table: number, cell: number, value: number): number {
  // A number without a value would otherwise hash as 0.
  if (Number.isNaN(value)) return 0;
  const mixed = Math.imul(Math.imul(table + 1, 0x9e3779b1) ^ cell, 0x85ebca6b);
  const valued = Math.imul(mixed ^ (mixed >>> 15) ^ value ^ ((value - (value | 0)) * 2 ** 30), 0xc2b2ae35);
  // Thirty bits are an integer that no JavaScript engine has to box.
  return (valued ^ (valued >>> 16)) & (2 ** 30 - 1);
}

/** A *trial* is a set of changes that are applied only to see what follows, and are then undone. They wake no agent. */
export class TrialChanges {
  /** The number of changes in force. Pass an earlier value to `undoTo`. */
  depth = 0;
  /** The number of changes undone, as a measure of work. The caller that counts them resets it to 0. */
  undone = 0;
  /**
   * A hash that is equal for equal states, however they were reached. It is maintained only while `saturations` is set.
   */
  hash = 0;
  /** For each table, the value above which all values count as equal in the hash. */
  saturations: Float64Array | undefined = undefined;
  /** For each change: its table, its cell, the value before it and the hash before it. */
  private undo = new Float64Array(256);

  constructor(private readonly tables: readonly Table[]) {}

  set(table: number, cell: number, value: number): void {
    const old = this.tables[table].get(cell);
    if (old === value) return;
    const at = 4 * this.depth++;
    if (at === this.undo.length) this.undo = doubled(this.undo);
    const { undo } = this;
    undo[at] = table;
    undo[at + 1] = cell;
    undo[at + 2] = old;
    undo[at + 3] = this.hash;
    if (this.saturations !== undefined) {
      const most = this.saturations[table];
      this.hash ^= hashOf(table, cell, Math.min(old, most)) ^ hashOf(table, cell, Math.min(value, most));
    }
    this.tables[table].set(cell, value);
  }

  /**
   * Applies the buffered writes from `from` on, and removes them. If `matters` is given, only the tables it marks are
   * written.
   */
  take(writes: WriteBuffer, from: number, matters?: Uint8Array): void {
    for (let at = from; at < writes.count; at++) {
      const table = writes.tables[at];
      if (matters !== undefined && matters[table] === 0) continue;
      const cell = writes.cells[at];
      this.set(table, cell, writes.result(at, this.tables[table].get(cell)));
    }
    writes.count = from;
  }

  /** Copies the changes since `depth` into `into`, starting at `position`, as a flat list of table, cell and value. */
  copyChanges(depth: number, into: Float64Array, position: number): void {
    const { undo, tables } = this;
    for (let at = 4 * depth, to = position; at < 4 * this.depth; at += 4, to += 3) {
      into[to] = undo[at];
      into[to + 1] = undo[at + 1];
      into[to + 2] = tables[undo[at] | 0].get(undo[at + 1]);
    }
  }

  undoTo(depth: number): void {
    const { undo, tables } = this;
    if (this.depth > depth) this.undone = (this.undone + this.depth - depth) & (2 ** 30 - 1);
    while (this.depth > depth) {
      const at = 4 * --this.depth;
      tables[undo[at] | 0].set(undo[at + 1], undo[at + 2]);
      this.hash = undo[at + 3] | 0;
    }
  }
}
