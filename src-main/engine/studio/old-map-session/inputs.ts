import type { Order } from '../../regions/map/views';
import type { Reading } from './views';

export interface TimedReading {
  tick: number;
  reading: Reading;
}

export interface TimedOrder {
  tick: number;
  order: Order;
  /** What came of it. */
  text: string;
}

/** All that the designer did to a run, oldest first. A reading holds until the next. */
export class Inputs {
  constructor(
    readonly readings: TimedReading[] = [],
    readonly orders: TimedOrder[] = [],
  ) {}

  readingAt(tick: number): Reading {
    return this.readings[countUpTo(this.readings, tick) - 1]?.reading ?? 'path';
  }

  ordersAt(tick: number): TimedOrder[] {
    return this.orders.slice(countUpTo(this.orders, tick - 1), countUpTo(this.orders, tick));
  }

  /** Replaces the readings from that tick on. */
  read(tick: number, reading: Reading): void {
    this.readings.length = countUpTo(this.readings, tick - 1);
    if (JSON.stringify(reading) !== JSON.stringify(this.readingAt(tick))) this.readings.push({ tick, reading });
  }

  forgetAfter(tick: number): void {
    this.readings.length = countUpTo(this.readings, tick);
    this.orders.length = countUpTo(this.orders, tick);
  }
}

function countUpTo(entries: { tick: number }[], tick: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}
