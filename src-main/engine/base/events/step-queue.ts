import type { SnapshotOf } from '../snapshot-of';

/** An event lies less than this many steps ahead. */
export const HORIZON = 8192;
const SLOTS = HORIZON;
const CHUNK = 16;
const NO_EVENT = 2 ** 30 - 1;

/**
 * The calendar for worlds that run in whole steps and visit every one: at most one pending event for each id below
 * `capacity`. Unlike `EventQueue`, it hands out the events of a step in bulk, in no promised order.
 */
export class StepQueue {
  private readonly dues: Int32Array;
  // The ids of a step lie in a stack of chunks. A chunk starts with the top of the one below it, and `tops` holds where
  // the next id goes; 0 for none. An id whose event has moved stays behind, and is dropped when its step comes.
  private readonly tops: Int32Array;
  private pool: Int32Array;
  private used: number;
  private spare: number;

  constructor(capacity: number, saved?: SnapshotOf<StepQueue>) {
    this.dues = saved?.dues.slice() ?? new Int32Array(capacity).fill(NO_EVENT);
    this.tops = saved?.tops.slice() ?? new Int32Array(SLOTS);
    this.pool = saved?.pool.slice() ?? new Int32Array(64 * CHUNK);
    this.used = saved?.used ?? CHUNK;
    this.spare = saved?.spare ?? 0;
  }

  snapshot() {
    const { dues, tops, pool, used, spare } = this;
    return { dues, tops, pool, used, spare };
  }

  /** Schedules the id's event for a step, unless it already has an earlier one. The step must not have passed. */
  hasten(id: number, step: number): void {
    if (step >= this.dues[id]) return;
    this.dues[id] = step;
    let top = this.tops[step & (SLOTS - 1)];
    if ((top & (CHUNK - 1)) === 0) top = this.stack(top);
    this.pool[top] = id;
    this.tops[step & (SLOTS - 1)] = top + 1;
  }

  /**
   * Moves some events of the step into `ids`, which must hold at least 16, and returns how many. Returns 0 once none is
   * left.
   */
  take(step: number, ids: Int32Array): number {
    const { pool, dues } = this;
    let top = this.tops[step & (SLOTS - 1)];
    let count = 0;
    while (top > 0 && count + CHUNK <= ids.length) {
      const chunk = (top - 1) & -CHUNK;
      for (let at = chunk + 1; at < top; at++) {
        const id = pool[at];
        if (dues[id] !== step) continue;
        dues[id] = NO_EVENT;
        ids[count++] = id;
      }
      top = pool[chunk];
      pool[chunk] = this.spare;
      this.spare = chunk;
    }
    this.tops[step & (SLOTS - 1)] = top;
    return count;
  }

  private stack(below: number): number {
    let chunk = this.spare;
    if (chunk > 0) this.spare = this.pool[chunk];
    else {
      chunk = this.used;
      this.used += CHUNK;
      if (this.used > this.pool.length) {
        const pool = new Int32Array(2 * this.pool.length);
        pool.set(this.pool);
        this.pool = pool;
      }
    }
    this.pool[chunk] = below;
    return chunk + 1;
  }
}
