import { NONE } from '../../../base/events/event-queue';
import type { SnapshotOf } from '../../../base/snapshot-of';

/** The entries that each unit keeps. */
export const JOURNAL_LENGTH = 40;

export const UNIT_EVENTS = [
  'void',
  'turns',
  'sets out',
  'is ordered',
  'arrives',
  'waits',
  'goes round',
  'detours',
  'reroutes',
  'is blocked',
  'goes on',
  'is held back',
  'hides',
  'shows',
] as const;
export type UnitEventKind = (typeof UNIT_EVENTS)[number];

export interface UnitJournalEntry {
  kind: UnitEventKind;
  time: number;
  x: number;
  y: number;
  hidden: boolean;
  /** The unit that it was about, or NONE. */
  other: number;
  seconds: number;
}

// An entry is four floats: time, x, y and seconds. Its code holds the other unit, the deed and whether it was hidden.
const CODES = new Map(UNIT_EVENTS.map((kind, code) => [kind, code]));

/** The latest things that each unit did. */
export class UnitJournal {
  private readonly values: Float32Array;
  private readonly codes: Int32Array;
  private readonly cursors: Uint8Array;

  constructor(units: number) {
    this.values = new Float32Array(5 * JOURNAL_LENGTH * units);
    this.codes = new Int32Array(this.values.buffer);
    this.cursors = new Uint8Array(units);
  }

  record(
    id: number,
    kind: UnitEventKind,
    hidden: boolean,
    time: number,
    x: number,
    y: number,
    other = NONE,
    seconds = 0,
  ): void {
    const { values, cursors } = this;
    const at = 5 * (id * JOURNAL_LENGTH + cursors[id]);
    values[at] = time;
    values[at + 1] = x;
    values[at + 2] = y;
    values[at + 3] = seconds;
    this.codes[at + 4] = (other << 5) | ((CODES.get(kind) ?? 0) << 1) | (hidden ? 1 : 0);
    cursors[id] = (cursors[id] + 1) % JOURNAL_LENGTH;
  }

  /** Removes what the proxy had predicted for after a time. Those are always the entries that it recorded last. */
  forgetAfter(id: number, time: number): void {
    const { values, codes, cursors } = this;
    for (;;) {
      const last = (cursors[id] || JOURNAL_LENGTH) - 1;
      const at = 5 * (id * JOURNAL_LENGTH + last);
      if (values[at] <= Math.fround(time)) return;
      values[at] = codes[at + 4] = 0;
      cursors[id] = last;
    }
  }

  /** Reads where a unit's next entries will go, to bring that memory near. The number means nothing. */
  prefetch(id: number): number {
    const at = 5 * (id * JOURNAL_LENGTH + this.cursors[id]);
    return this.values[at] + this.values[Math.min(at + 14, this.values.length - 1)];
  }

  /** Lists a unit's entries, oldest first. */
  of(id: number): UnitJournalEntry[] {
    const entries = Array.from({ length: JOURNAL_LENGTH }, (_, index): UnitJournalEntry => {
      const at = 5 * (id * JOURNAL_LENGTH + ((this.cursors[id] + index) % JOURNAL_LENGTH));
      const [time, x, y, seconds] = this.values.subarray(at, at + 4);
      const code = this.codes[at + 4];
      return { kind: UNIT_EVENTS[(code >> 1) & 15], hidden: (code & 1) === 1, other: code >> 5, time, x, y, seconds };
    });
    return entries.filter(({ kind }) => kind !== 'void').sort((one, other) => one.time - other.time);
  }

  snapshot() {
    return { codes: this.codes, cursors: this.cursors };
  }

  restore({ codes, cursors }: SnapshotOf<UnitJournal>): void {
    this.codes.set(codes);
    this.cursors.set(cursors);
  }
}
