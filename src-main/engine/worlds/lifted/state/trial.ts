import type { Table } from './table';
import { doubled, type Writes } from './writes';

function hashOf(table: number, cell: number, value: number): number {
  const mixed = Math.imul(Math.imul(table + 1, 0x9e3779b1) ^ cell, 0x85ebca6b);
  const valued = Math.imul(mixed ^ (mixed >>> 15) ^ value ^ Math.imul((value % 1) * 1e9, 0x27d4eb2f), 0xc2b2ae35);
  return valued ^ (valued >>> 16);
}

/** Changes that are made to the state only to see what follows, and are then taken back. Nobody is woken by them. */
export class Trial {
  /** How many changes stand. Pass an earlier value to `undoTo`. */
  depth = 0;
  /** Equal for equal states, however they were reached. */
  hash = 0;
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
    this.hash ^= hashOf(table, cell, old) ^ hashOf(table, cell, value);
    this.tables[table].set(cell, value);
  }

  /** Makes the writes from `from` on, and takes them off their list. With `matters`, only those to tables marked there. */
  take(writes: Writes, from: number, matters?: Uint8Array): void {
    for (let at = from; at < writes.count; at++) {
      const table = writes.tables[at];
      if (matters !== undefined && matters[table] === 0) continue;
      const cell = writes.cells[at];
      this.set(table, cell, writes.result(at, this.tables[table].get(cell)));
    }
    writes.count = from;
  }

  /** The changes since a depth, as table, cell and value in a row. */
  changesSince(depth: number): number[] {
    const { undo, tables } = this;
    const changes: number[] = [];
    for (let at = 4 * depth; at < 4 * this.depth; at += 4)
      changes.push(undo[at], undo[at + 1], tables[undo[at]].get(undo[at + 1]));
    return changes;
  }

  redo(changes: readonly number[]): void {
    for (let at = 0; at < changes.length; at += 3) this.set(changes[at], changes[at + 1], changes[at + 2]);
  }

  undoTo(depth: number): void {
    const { undo, tables } = this;
    while (this.depth > depth) {
      const at = 4 * --this.depth;
      tables[undo[at]].set(undo[at + 1], undo[at + 2]);
      this.hash = undo[at + 3] | 0;
    }
  }
}
