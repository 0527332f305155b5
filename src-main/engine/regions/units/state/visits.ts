import type { SnapshotOf } from '../../../base/snapshot-of';

// A visit is STRIDE numbers: UNIT is at (X, Y) at the time ENTRY, and moves at (VX, VY) until EXIT. It is void once
// the unit's stamp is no longer STAMP.
const ENTRY = 0;
const EXIT = 1;
const X = 2;
const Y = 3;
const VX = 4;
const VY = 5;
const UNIT = 6;
const STAMP = 7;
const STRIDE = 8;
/** A compiler folds the constants of a module only where they are not exported. */
export const VISIT = { ENTRY, EXIT, X, Y, VX, VY, UNIT, STAMP, STRIDE } as const;

const MAX_SIFTED = 256;
/** The numbers in one line of a processor's cache. */
const LINE = 16;

/** A visit with an earlier exit is surely over, though times are rounded to single floats. */
export function pastBefore(now: number): number {
  return now * (1 - 2 ** -22);
}

/** For each cell, when hidden units will cross it. A cell's visits lie side by side in one pool, past ones among them. */
export class CellVisits {
  pool: Float32Array;
  /** Where `sift` leaves its visits, as places in the pool. */
  readonly sifted = new Int32Array(MAX_SIFTED);
  /** Keeps the compiler from dropping the reads of `prefetch`. */
  fetched = 0;
  private used: number;
  /** For each cell: where its visits start and end in the pool, and where its room ends. */
  private readonly spans: Int32Array;

  /** Two units meet when their centres come within `reach`. Each cell starts with room for `expected` visits. */
  constructor(
    cells: number,
    private readonly reach: number,
    expected: number,
  ) {
    const room = STRIDE * expected;
    this.spans = new Int32Array(3 * cells);
    for (let cell = 0; cell < cells; cell++) this.spans.set([cell * room, cell * room, (cell + 1) * room], 3 * cell);
    this.used = cells * room;
    this.pool = new Float32Array(3 * this.used);
  }

  start(cell: number): number {
    return this.spans[3 * cell];
  }

  end(cell: number): number {
    return this.spans[3 * cell + 1];
  }

  /** Reads the visits of some cells in one short loop, so that the waits for memory overlap. */
  prefetch(cells: Int32Array, count: number): void {
    const { spans, pool } = this;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const end = spans[3 * cells[index] + 1];
      for (let at = spans[3 * cells[index]]; at < end; at += LINE) sum += pool[at];
    }
    this.fetched = sum;
  }

  /** Copies a visit from `legs`. */
  add(cell: number, legs: Float64Array, from: number): void {
    const { spans } = this;
    if (spans[3 * cell + 1] === spans[3 * cell + 2]) this.makeRoom(cell);
    const { pool } = this;
    const at = spans[3 * cell + 1];
    spans[3 * cell + 1] = at + STRIDE;
    for (let field = 0; field < STRIDE; field++) pool[at + field] = legs[from + field];
  }

  /**
   * Finds the visits that overlap in time with one in `legs`, on a course that comes within reach of it sooner or
   * later. Returns how many there are. On the way, it drops the visits that are over.
   */
  sift(cell: number, legs: Float64Array, own: number, now: number): number {
    const { pool, sifted, reach } = this;
    const past = pastBefore(now);
    const entry = legs[own + ENTRY];
    const exit = legs[own + EXIT];
    const x = legs[own + X];
    const y = legs[own + Y];
    const vx = legs[own + VX];
    const vy = legs[own + VY];
    let count = 0;
    let end = this.end(cell);
    for (let at = this.start(cell); at < end && count < MAX_SIFTED; ) {
      const leaves = pool[at + EXIT];
      if (leaves < past) {
        end -= STRIDE;
        for (let field = 0; field < STRIDE; field++) pool[at + field] = pool[end + field];
        continue;
      }
      const since = entry - pool[at + ENTRY];
      const otherX = pool[at + VX];
      const otherY = pool[at + VY];
      const closeX = vx - otherX;
      const closeY = vy - otherY;
      const miss = (pool[at + X] + otherX * since - x) * closeY - (pool[at + Y] + otherY * since - y) * closeX;
      // Both must be positive. One rare branch is faster than two.
      const overlap = (leaves - entry) * (exit - entry + since);
      const nearness = reach * reach * (closeX * closeX + closeY * closeY) + 1e-9 - miss * miss;
      if (overlap + nearness > Math.abs(overlap - nearness)) sifted[count++] = at;
      at += STRIDE;
    }
    this.spans[3 * cell + 1] = end;
    return count;
  }

  snapshot() {
    const { pool, used, spans } = this;
    return { pool: pool.subarray(0, used), used, spans };
  }

  restore({ pool, used, spans }: SnapshotOf<CellVisits>): void {
    this.pool = pool.slice();
    this.used = used;
    this.spans.set(spans);
  }

  private makeRoom(cell: number): void {
    const size = this.end(cell) - this.start(cell);
    const room = size + STRIDE * (6 + (size >> 5));
    if (this.used + room > this.pool.length) this.repack(room);
    this.move(cell, this.pool, room);
  }

  /** Closes the gaps that moved cells have left, as a small pool is a fast one. */
  private repack(spare: number): void {
    const { pool, spans } = this;
    let rooms = 0;
    for (let at = 0; at < spans.length; at += 3) rooms += spans[at + 2] - spans[at];
    this.pool = new Float32Array(rooms + (rooms >> 1) + spare + spans.length);
    this.used = 0;
    for (let cell = 0; 3 * cell < spans.length; cell++) this.move(cell, pool, spans[3 * cell + 2] - spans[3 * cell]);
  }

  private move(cell: number, from: Float32Array, room: number): void {
    const { pool, spans, used } = this;
    const start = this.start(cell);
    const size = this.end(cell) - start;
    for (let at = 0; at < size; at++) pool[used + at] = from[start + at];
    spans[3 * cell] = used;
    spans[3 * cell + 1] = used + size;
    spans[3 * cell + 2] = this.used = used + room;
  }
}
