import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Point } from '../../observer';
import { columnsOf, setColumns } from '../model/columns';

const ENTRIES = 12;
const TRAIL_POINTS = 20;
/** The seconds between two points of a trail. */
export const TRAIL_SECONDS = 1.5;

export interface CrowdJournalEntry {
  time: number;
  activity: number;
  target: number;
}

/** The recent past of each person, in rings of a fixed size. */
export class CrowdJournal {
  private readonly entryCounts: Uint32Array;
  private readonly times: Float32Array;
  /** The target times 8, plus the activity. */
  private readonly doings: Uint32Array;
  private readonly pointCounts: Uint32Array;
  private readonly points: Float32Array;

  constructor(population: number) {
    this.entryCounts = new Uint32Array(population);
    this.times = new Float32Array(population * ENTRIES);
    this.doings = new Uint32Array(population * ENTRIES);
    this.pointCounts = new Uint32Array(population);
    this.points = new Float32Array(2 * population * TRAIL_POINTS);
  }

  clear(person: number): void {
    this.entryCounts[person] = this.pointCounts[person] = 0;
  }

  note(person: number, time: number, activity: number, target: number): void {
    const at = person * ENTRIES + (this.entryCounts[person]++ % ENTRIES);
    this.times[at] = time;
    this.doings[at] = 8 * target + activity;
  }

  notePoint(person: number, x: number, y: number): void {
    const at = 2 * (person * TRAIL_POINTS + (this.pointCounts[person]++ % TRAIL_POINTS));
    this.points[at] = x;
    this.points[at + 1] = y;
  }

  /** Lists a person's entries, oldest first. The trail is in the same order. */
  entriesOf(person: number): CrowdJournalEntry[] {
    return slotsOf(person, this.entryCounts[person], ENTRIES).map((at) => ({
      time: this.times[at],
      activity: this.doings[at] & 7,
      target: this.doings[at] >> 3,
    }));
  }

  trailOf(person: number): Point[] {
    return slotsOf(person, this.pointCounts[person], TRAIL_POINTS).map((at) => [
      this.points[2 * at],
      this.points[2 * at + 1],
    ]);
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<CrowdJournal>): void {
    setColumns(this, columns);
  }
}

function slotsOf(person: number, written: number, size: number): number[] {
  const kept = Math.min(written, size);
  return Array.from({ length: kept }, (_, index) => person * size + ((written - kept + index) % size));
}
