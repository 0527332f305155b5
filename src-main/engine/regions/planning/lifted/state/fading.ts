import { Calendar } from './calendar';
import type { Table } from './table';
import { SET, type WriteBuffer } from './writes';

/** Keeps track of when facts with a lifetime fade. A fact fades just before the turn that is its expiry. */
export class Fading {
  /** The expiries, keyed by cell and table. Each key has one entry in the calendar, at its expiry or earlier. */
  private readonly expiries = new Map<number, number>();
  private readonly calendar = new Calendar();
  private readonly due: number[] = [];

  constructor(private readonly tables: readonly Table[]) {}

  /** An expiry is never brought forward, so facts can be renewed out of order. */
  renew(table: number, cell: number, expiry: number): void {
    const key = cell * this.tables.length + table;
    const known = this.expiries.get(key);
    if (known === undefined) this.calendar.add(expiry, key);
    if (known === undefined || known < expiry) this.expiries.set(key, expiry);
  }

  mayFadeAt(turn: number): boolean {
    return this.calendar.mayHave(turn);
  }

  /** Buffers the deletes of the facts that fade before a turn, in the order of their cells. */
  list(turn: number, writes: WriteBuffer): void {
    const { due, expiries, tables } = this;
    this.calendar.take(turn, due);
    if (due.length > 1) due.sort((first, second) => second - first);
    for (let key = due.pop(); key !== undefined; key = due.pop()) {
      const expiry = expiries.get(key) ?? turn;
      const table = key % tables.length;
      const cell = Math.floor(key / tables.length);
      if (expiry > turn) this.calendar.add(expiry, key);
      else {
        expiries.delete(key);
        if (tables[table].get(cell) === 1) writes.push(table, SET, cell, 0);
      }
    }
  }

  /** Tells whether a fact has an expiry. It has one again if it was renewed after its delete was buffered. */
  isPending(table: number, cell: number): boolean {
    return this.expiries.has(cell * this.tables.length + table);
  }

  /** Returns a flat list of table, cell and expiry. */
  entries(): number[] {
    const { length } = this.tables;
    return [...this.expiries].flatMap(([key, expiry]) => [key % length, Math.floor(key / length), expiry]);
  }

  load(entries: readonly number[]): void {
    this.expiries.clear();
    this.calendar.load([]);
    for (let at = 0; at < entries.length; at += 3) this.renew(entries[at], entries[at + 1], entries[at + 2]);
  }
}
