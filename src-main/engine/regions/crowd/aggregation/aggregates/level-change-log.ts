import type { SnapshotOf } from '../../../../base/snapshot-of';
import { columnsOf, setColumns } from '../../model/columns';

const KEPT = 10;
export const ALONE: readonly number[] = [];

/** The start of a period that a person spent at one level. */
export interface LevelChange {
  start: number;
  level: number;
  /** The ids of all who were in its aggregate. */
  company: readonly number[];
}

/** Keeps each person's latest changes of level, in ring buffers of a fixed size. */
export class LevelChangeLog {
  private readonly counts: Uint32Array;
  private readonly starts: Float32Array;
  private readonly levels: Uint8Array;
  private companies: (readonly number[])[];

  constructor(population: number) {
    this.counts = new Uint32Array(population);
    this.starts = new Float32Array(population * KEPT);
    this.levels = new Uint8Array(population * KEPT);
    this.companies = new Array(population * KEPT).fill(ALONE);
  }

  clear(person: number): void {
    this.counts[person] = 0;
  }

  /** Records a change of level. It replaces one that happened at the same time. */
  note(person: number, time: number, level: number, company: readonly number[]): void {
    const last = person * KEPT + ((this.counts[person] + KEPT - 1) % KEPT);
    const replaces = this.counts[person] > 0 && this.starts[last] === Math.fround(time);
    const at = replaces ? last : person * KEPT + (this.counts[person]++ % KEPT);
    this.starts[at] = time;
    this.levels[at] = level;
    this.companies[at] = company;
  }

  /** Returns a person's changes, oldest first. `isWhole` is true if none has been dropped. */
  of(person: number): { levelChanges: LevelChange[]; isWhole: boolean } {
    const count = this.counts[person];
    const kept = Math.min(count, KEPT);
    const levelChanges = Array.from({ length: kept }, (_, index) => {
      const at = person * KEPT + ((count - kept + index) % KEPT);
      return { start: this.starts[at], level: this.levels[at], company: this.companies[at] };
    });
    return { levelChanges, isWhole: count === kept };
  }

  snapshot() {
    return { columns: columnsOf(this), companies: this.companies };
  }

  restore({ columns, companies }: SnapshotOf<LevelChangeLog>): void {
    setColumns(this, columns);
    this.companies = companies.slice();
  }
}
