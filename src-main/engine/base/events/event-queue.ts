import type { SnapshotOf } from '../snapshot-of';

export const NONE = -1;

/**
 * A queue with at most one pending event for each id below `capacity`. Events come out in order of time, and those of
 * equal time in the order in which they were scheduled.
 *
 * It is a calendar queue: a ring of `slots` sorted lists (a power of two), each covering `slotWidth` of time. Every
 * operation takes constant time while a slot holds few different times and most events lie less than one lap ahead.
 */
export class EventQueue {
  /** The time of the event that was taken last. */
  time = 0;
  size = 0;
  // Node n has its time at times[2n], its successor at links[4n + 2] and its predecessor at links[4n + 3]. Nodes from
  // `capacity` on are the heads of the slots' circular lists. An id without an event has the successor NONE.
  private readonly times: Float64Array;
  private readonly links: Int32Array;
  private readonly slotsPerTime: number;
  /** The slot, counted from time 0, before which there is no event. */
  private cursor = 0;

  constructor(
    readonly capacity: number,
    slotWidth = 1 / 64,
    private readonly slots = 8192,
  ) {
    this.times = new Float64Array(2 * (capacity + slots));
    this.links = new Int32Array(this.times.buffer);
    this.slotsPerTime = 1 / slotWidth;
    for (let id = 0; id < capacity; id++) this.links[4 * id + 2] = NONE;
    for (let head = capacity; head < capacity + slots; head++) {
      this.times[2 * head] = -Infinity;
      this.links[4 * head + 2] = this.links[4 * head + 3] = head;
    }
  }

  has(id: number): boolean {
    return this.links[4 * id + 2] !== NONE;
  }

  /** Returns the time of the id's event, or Infinity if it has none. */
  timeOf(id: number): number {
    return this.has(id) ? this.times[2 * id] : Infinity;
  }

  /**
   * Schedules an event, replacing any that the id has. The time must be finite. A time that has passed is due at once.
   */
  schedule(id: number, time: number): void {
    const { times, links } = this;
    if (links[4 * id + 2] !== NONE) this.cancel(id);
    const slot = Math.floor(time * this.slotsPerTime);
    const head = this.capacity + (Math.max(slot, this.cursor) & (this.slots - 1));
    let after = head;
    let before = links[4 * head + 3];
    while (times[2 * before] > time) {
      after = before;
      before = links[4 * before + 3];
    }
    times[2 * id] = time;
    links[4 * id + 2] = after;
    links[4 * id + 3] = before;
    links[4 * before + 2] = links[4 * after + 3] = id;
    this.size++;
  }

  cancel(id: number): void {
    const { links } = this;
    const after = links[4 * id + 2];
    if (after === NONE) return;
    const before = links[4 * id + 3];
    links[4 * before + 2] = after;
    links[4 * after + 3] = before;
    links[4 * id + 2] = NONE;
    this.size--;
  }

  /**
   * Removes the first event at or before `until`, which must be finite, and returns its id. Returns `NONE` if there is
   * none.
   */
  takeDue(until: number): number {
    const { times, links, capacity, slotsPerTime } = this;
    for (let slot = this.cursor; ; slot++) {
      const id = links[4 * (capacity + (slot & (this.slots - 1))) + 2];
      if (id < capacity && times[2 * id] * slotsPerTime < slot + 1) {
        this.cursor = slot;
        if (times[2 * id] > until) return NONE;
        this.time = times[2 * id];
        this.cancel(id);
        return id;
      }
      if (until * slotsPerTime < slot + 1) {
        this.cursor = slot;
        return NONE;
      }
    }
  }

  snapshot() {
    const { links, time, size, cursor } = this;
    return { links, time, size, cursor };
  }

  restore({ links, time, size, cursor }: SnapshotOf<EventQueue>): void {
    this.links.set(links);
    this.time = time;
    this.size = size;
    this.cursor = cursor;
  }
}
