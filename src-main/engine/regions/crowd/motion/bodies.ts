import type { SnapshotOf } from '../../../base/snapshot-of';
import { type Column, columnsOf, setColumns } from '../model/columns';

export const NOBODY = -1;
/** The side of a bucket, in metres. */
const BUCKET = 2;
const BUCKETS_PER_BODY = 2;

/**
 * The bodies of a crowd, as arrays whose first `count` entries are in use. An index is valid only until bodies are
 * removed or sorted.
 */
export class CrowdBodies {
  count = 0;
  readonly person: Int32Array;
  readonly group: Uint8Array;
  /** Positions are in metres, and velocities in metres a second. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly speed: Float32Array;
  /** The point that it heads for. It stands still within `halt` metres of it. */
  readonly aimX: Float32Array;
  readonly aimY: Float32Array;
  readonly halt: Float32Array;
  /** The cell in which its aim was chosen. */
  readonly cell: Int32Array;
  /** The shortest remaining distance that it has reached, and the seconds since that last got shorter. */
  readonly nearest: Float32Array;
  readonly stalled: Float32Array;
  /** Of two who touch, the one with the lower rank has the right of way. */
  readonly rank: Float64Array;
  private readonly columns: Column[];
  /** Lists of bodies by bucket. The buckets wrap round, so their number follows the bodies and not the map. */
  private readonly index: { heads: Int32Array; next: Int32Array; across: number; down: number; isFresh: boolean };

  /** `bodyOf` has the body of each person, and this class keeps it up to date. */
  constructor(
    private readonly bodyOf: Int32Array,
    private readonly width: number,
    private readonly height: number,
  ) {
    const capacity = bodyOf.length;
    this.person = new Int32Array(capacity);
    this.group = new Uint8Array(capacity);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.vx = new Float32Array(capacity);
    this.vy = new Float32Array(capacity);
    this.speed = new Float32Array(capacity);
    this.aimX = new Float32Array(capacity);
    this.aimY = new Float32Array(capacity);
    this.halt = new Float32Array(capacity);
    this.cell = new Int32Array(capacity);
    this.nearest = new Float32Array(capacity);
    this.stalled = new Float32Array(capacity);
    this.rank = new Float64Array(capacity);
    this.columns = Object.values(columnsOf(this)).filter((column) => column !== bodyOf);
    this.index = { heads: new Int32Array(0), next: new Int32Array(capacity), across: 0, down: 0, isFresh: false };
  }

  add(person: number, x: number, y: number): number {
    const body = this.count++;
    for (const column of this.columns) column[body] = 0;
    this.person[body] = person;
    this.bodyOf[person] = body;
    this.x[body] = x;
    this.y[body] = y;
    // Listing afresh at each doubling keeps the lists short while a crowd is being placed.
    if ((body & (body - 1)) === 0) this.index.isFresh = false;
    if (this.index.isFresh) this.link(body);
    return body;
  }

  /** Removes a body. The last body takes over its index. */
  remove(body: number): void {
    const last = --this.count;
    const gone = this.person[body];
    if (this.index.isFresh) this.unlink(body);
    if (body !== last) {
      if (this.index.isFresh) this.unlink(last);
      for (const column of this.columns) column[body] = column[last];
      this.bodyOf[this.person[body]] = body;
      if (this.index.isFresh) this.link(body);
    }
    this.bodyOf[gone] = NOBODY;
  }

  /** Call this after writing to `x` or `y`. */
  moved(): void {
    this.index.isFresh = false;
  }

  /** Writes the bodies within `range` of a point to `found`, as many as fit, and returns how many it wrote. */
  near(atX: number, atY: number, range: number, found: Int32Array): number {
    if (!this.index.isFresh) this.list();
    const { x, y } = this;
    const { heads, next, across, down } = this.index;
    const left = Math.max((atX - range) / BUCKET, 0) | 0;
    const top = Math.max((atY - range) / BUCKET, 0) | 0;
    const right = Math.min(((atX + range) / BUCKET) | 0, left + across - 1);
    const bottom = Math.min(((atY + range) / BUCKET) | 0, top + down - 1);
    let count = 0;
    for (let row = top; row <= bottom; row++) {
      const first = (row & (down - 1)) * across;
      for (let column = left; column <= right; column++) {
        for (let body = heads[first + (column & (across - 1))]; body !== NOBODY; body = next[body]) {
          if (count === found.length) return count;
          const dx = x[body] - atX;
          const dy = y[body] - atY;
          found[count] = body;
          count += +(dx * dx + dy * dy < range * range);
        }
      }
    }
    return count;
  }

  /** Orders the bodies by where they are, so that neighbours lie together in memory. */
  sort(): void {
    this.list();
    const { heads, next, across, down } = this.index;
    const order = new Int32Array(this.count);
    for (let bucket = 0, at = 0; bucket < across * down; bucket++) {
      for (let body = heads[bucket]; body !== NOBODY; body = next[body]) order[at++] = body;
    }
    const spare = new Float64Array(this.count);
    for (const column of this.columns) {
      for (let at = 0; at < order.length; at++) spare[at] = column[order[at]];
      column.set(spare);
    }
    for (let body = 0; body < this.count; body++) this.bodyOf[this.person[body]] = body;
    this.moved();
  }

  snapshot() {
    return { columns: columnsOf(this), count: this.count };
  }

  restore({ columns, count }: SnapshotOf<CrowdBodies>): void {
    setColumns(this, columns);
    this.count = count;
    this.moved();
  }

  private list(): void {
    const { index } = this;
    const wanted = Math.max(BUCKETS_PER_BODY * this.count, 64);
    index.across = index.down = 1;
    while (index.across * index.down < wanted) {
      const [wide, high] = [this.width / index.across, this.height / index.down];
      if (Math.max(wide, high) <= BUCKET) break;
      if (wide >= high) index.across *= 2;
      else index.down *= 2;
    }
    if (index.heads.length < index.across * index.down) index.heads = new Int32Array(index.across * index.down);
    index.heads.fill(NOBODY, 0, index.across * index.down);
    for (let body = this.count - 1; body >= 0; body--) this.link(body);
    index.isFresh = true;
  }

  private bucketOf(body: number): number {
    const { across, down } = this.index;
    return ((this.y[body] / BUCKET) & (down - 1)) * across + ((this.x[body] / BUCKET) & (across - 1));
  }

  private link(body: number): void {
    const { heads, next } = this.index;
    const bucket = this.bucketOf(body);
    next[body] = heads[bucket];
    heads[bucket] = body;
  }

  private unlink(body: number): void {
    const { heads, next } = this.index;
    const bucket = this.bucketOf(body);
    let before = heads[bucket];
    if (before === body) {
      heads[bucket] = next[body];
      return;
    }
    while (next[before] !== body) before = next[before];
    next[before] = next[body];
  }
}
