import type { SnapshotOf } from '../snapshot-of';

/**
 * One logged event. The kind of world decides what its three integers mean, such as a road and whom the body waited
 * for.
 */
export interface LoggedEvent {
  time: number;
  body: number;
  place: number;
  detail: number;
}

/**
 * Keeps the latest `capacity` events for the map and for stories, in 20 bytes each. They must be recorded in order of
 * time.
 */
export class EventLog {
  /** The number of events that were ever recorded. */
  count = 0;
  private next = 0;
  private readonly times: Float64Array;
  private readonly fields: Int32Array;

  constructor(readonly capacity: number) {
    this.times = new Float64Array(capacity);
    this.fields = new Int32Array(3 * capacity);
  }

  record(time: number, body: number, place: number, detail = 0): void {
    const { next, fields } = this;
    this.times[next] = time;
    fields[3 * next] = body;
    fields[3 * next + 1] = place;
    fields[3 * next + 2] = detail;
    this.next = next + 1 === this.capacity ? 0 : next + 1;
    this.count++;
  }

  /** Lists the events at or after a time, oldest first. `isWanted` limits them to some places. */
  since(time: number, isWanted?: (place: number) => boolean): LoggedEvent[] {
    const events: LoggedEvent[] = [];
    for (let left = Math.min(this.count, this.capacity), index = this.next; left > 0; left--) {
      index = (index || this.capacity) - 1;
      if (this.times[index] < time) break;
      if (!isWanted || isWanted(this.fields[3 * index + 1])) events.push(this.at(index));
    }
    return events.reverse();
  }

  /** Lists the last `limit` events of one body, oldest first. */
  of(body: number, limit = Infinity): LoggedEvent[] {
    const events: LoggedEvent[] = [];
    for (let left = Math.min(this.count, this.capacity), index = this.next; left > 0 && events.length < limit; left--) {
      index = (index || this.capacity) - 1;
      if (this.fields[3 * index] === body) events.push(this.at(index));
    }
    return events.reverse();
  }

  snapshot() {
    const { times, fields, next, count } = this;
    const used = Math.min(count, this.capacity);
    return { times: times.subarray(0, used), fields: fields.subarray(0, 3 * used), next, count };
  }

  restore({ times, fields, next, count }: SnapshotOf<EventLog>): void {
    this.times.set(times);
    this.fields.set(fields);
    this.next = next;
    this.count = count;
  }

  private at(index: number): LoggedEvent {
    const { fields } = this;
    return {
      time: this.times[index],
      body: fields[3 * index],
      place: fields[3 * index + 1],
      detail: fields[3 * index + 2],
    };
  }
}
