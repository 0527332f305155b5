import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import type { Crowd } from '../run/crowd';

/** The turning points that each person keeps. */
const KEPT = 6;

export const TURNS = [
  'wants',
  'changes queue',
  'gives up',
  'wrecks',
  'has had enough',
  'flees',
  'resumes',
  'finds broken',
  'finds shut',
  'turns to',
  'goes to repair',
  'has repaired',
] as const;
export type Turn = (typeof TURNS)[number];

/** `subject` is the index of a need for 'wants', of an alarm for 'flees', and otherwise of a target. */
export interface TurningPoint {
  time: number;
  turn: Turn;
  subject: number;
}

/** Why each person last changed its mind, and how often people have done so in all. */
export class TurningPoints {
  private readonly totals = new Uint32Array(TURNS.length);
  private readonly counts: Uint32Array;
  private readonly times: Float32Array;
  /** The subject times 16, plus the turn. */
  private readonly codes: Uint32Array;

  constructor(private readonly crowd: Crowd) {
    const { population } = crowd.model;
    this.counts = new Uint32Array(population);
    this.times = new Float32Array(KEPT * population);
    this.codes = new Uint32Array(KEPT * population);
  }

  clear(person: number): void {
    this.counts[person] = 0;
  }

  /** A turn that repeats the person's last one is counted, but not kept. */
  note(person: number, turn: Turn, subject = 0): void {
    const { counts, codes } = this;
    const code = 16 * subject + TURNS.indexOf(turn);
    this.totals[code & 15]++;
    if (counts[person] > 0 && codes[KEPT * person + ((counts[person] - 1) % KEPT)] === code) return;
    const at = KEPT * person + (counts[person]++ % KEPT);
    this.times[at] = this.crowd.time;
    codes[at] = code;
  }

  totalOf(turn: Turn): number {
    return this.totals[TURNS.indexOf(turn)];
  }

  /** Lists a person's turning points, oldest first. */
  of(person: number): TurningPoint[] {
    const kept = Math.min(this.counts[person], KEPT);
    return Array.from({ length: kept }, (_, index) => {
      const at = KEPT * person + ((this.counts[person] - kept + index) % KEPT);
      return { time: this.times[at], turn: TURNS[this.codes[at] & 15], subject: this.codes[at] >> 4 };
    });
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<TurningPoints>): void {
    setColumns(this, columns);
  }
}
