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

/** A visit with an earlier exit is surely over, though times are rounded to single floats. */
export function pastBefore(now: number): number {
  return now * (1 - 2 ** -22);
}

/** For each cell, when hidden units will cross it. A cell's visits lie side by side in one pool, past ones among them. */
export class Visits {
  pool = new Float32Array(1024 * STRIDE);
  /** Where `sift` leaves its visits, as places in the pool. */
  readonly sifted = new Int32Array(MAX_SIFTED);
  private used = 0;
  /** For each cell: where its visits start and end in the pool, where to drop the past ones, and where its room ends. */
  private readonly spans: Int32Array;

  constructor(cells: number) {
    this.spans = new Int32Array(4 * cells);
  }

  start(cell: number): number {
    return this.spans[4 * cell];
  }

  end(cell: number): number {
    return this.spans[4 * cell + 1];
  }

  /** Gives the place in the pool of a new visit, which the caller fills in. */
  add(cell: number, now: number): number {
    const { spans } = this;
    if (spans[4 * cell + 1] === spans[4 * cell + 2]) this.makeRoom(cell, pastBefore(now));
    const at = spans[4 * cell + 1];
    spans[4 * cell + 1] = at + STRIDE;
    return at;
  }

  /**
   * Finds the visits that share some time with a move from (x, y), on a course that comes within `reach` of it sooner
   * or later. Gives their number.
   */
  sift(cell: number, entry: number, exit: number, x: number, y: number, vx: number, vy: number, reach: number): number {
    const { pool, sifted } = this;
    let count = 0;
    for (let at = this.start(cell), end = this.end(cell); at < end && count < MAX_SIFTED; at += STRIDE) {
      const since = entry - pool[at + ENTRY];
      const otherX = pool[at + VX];
      const otherY = pool[at + VY];
      const closeX = vx - otherX;
      const closeY = vy - otherY;
      const miss = (pool[at + X] + otherX * since - x) * closeY - (pool[at + Y] + otherY * since - y) * closeX;
      // Both must be positive. One rare branch is faster than two.
      const overlap = (pool[at + EXIT] - entry) * (exit - entry + since);
      const nearness = reach * reach * (closeX * closeX + closeY * closeY) + 1e-9 - miss * miss;
      if (overlap + nearness > Math.abs(overlap - nearness)) sifted[count++] = at;
    }
    return count;
  }

  copyFrom(other: Visits): void {
    this.pool = other.pool.slice(0, other.used);
    this.used = other.used;
    this.spans.set(other.spans);
  }

  private makeRoom(cell: number, past: number): void {
    const { pool, spans } = this;
    let start = this.start(cell);
    let end = this.end(cell);
    for (let at = end - STRIDE; at >= start; at -= STRIDE) {
      if (pool[at + EXIT] >= past) continue;
      end -= STRIDE;
      for (let field = 0; field < STRIDE; field++) pool[at + field] = pool[end + field];
    }
    const size = end - start;
    const wanted = size + STRIDE * (4 + (size >> 5));
    if (start + wanted > spans[4 * cell + 3]) {
      if (this.used + 2 * wanted > pool.length) {
        this.pool = new Float32Array(2 * (this.used + 2 * wanted));
        this.pool.set(pool);
      }
      this.pool.copyWithin(this.used, start, end);
      start = spans[4 * cell] = this.used;
      this.used = spans[4 * cell + 3] = start + 2 * wanted;
    }
    spans[4 * cell + 1] = start + size;
    spans[4 * cell + 2] = start + wanted;
  }
}
