// A visit is STRIDE numbers: a unit crosses the cell in a straight line from ENTRY to EXIT, and is at
// (X + VX * t, Y + VY * t) at time t. It is void once the unit's stamp is no longer STAMP.
export const [ENTRY, EXIT, X, Y, VX, VY, UNIT, STAMP, STRIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** For each cell, when hidden units will cross it. A cell's visits lie side by side in one pool. */
export class Visits {
  pool = new Float64Array(1024 * STRIDE);
  private used = 0;
  /** For each cell: where its visits start and end in the pool, and where its room ends. */
  private readonly spans: Int32Array;

  constructor(cells: number) {
    this.spans = new Int32Array(3 * cells);
  }

  start(cell: number): number {
    return this.spans[3 * cell];
  }

  end(cell: number): number {
    return this.spans[3 * cell + 1];
  }

  /** Gives the place in the pool of a new visit, which the caller fills in. Drops past visits to make room. */
  add(cell: number, now: number): number {
    const { spans } = this;
    if (spans[3 * cell + 1] === spans[3 * cell + 2]) this.makeRoom(cell, now);
    const at = spans[3 * cell + 1];
    spans[3 * cell + 1] = at + STRIDE;
    return at;
  }

  /** The cell's last visit takes its place. */
  drop(cell: number, at: number): void {
    const { pool, spans } = this;
    spans[3 * cell + 1] -= STRIDE;
    for (let field = 0, last = spans[3 * cell + 1]; field < STRIDE; field++) pool[at + field] = pool[last + field];
  }

  copyFrom(other: Visits): void {
    this.pool = other.pool.slice(0, other.used);
    this.used = other.used;
    this.spans.set(other.spans);
  }

  private makeRoom(cell: number, now: number): void {
    const start = this.start(cell);
    for (let at = this.end(cell) - STRIDE; at >= start; at -= STRIDE)
      if (this.pool[at + EXIT] < now) this.drop(cell, at);
    const end = this.end(cell);
    if (end < this.spans[3 * cell + 2]) return;
    const room = Math.max(2 * (end - start), 8 * STRIDE);
    if (this.used + room > this.pool.length) {
      const pool = new Float64Array(2 * (this.used + room));
      pool.set(this.pool);
      this.pool = pool;
    }
    this.pool.copyWithin(this.used, start, end);
    this.spans.set([this.used, this.used + end - start, this.used + room], 3 * cell);
    this.used += room;
  }
}
