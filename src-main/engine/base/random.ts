import { log, log1p } from './maths';

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

/**
 * A stream of random numbers (SplitMix32). It is seeded with some integers, such as a seed and a turn, so a stream can
 * be made again and need not be saved.
 */
export class Random {
  /** The whole state of the stream. */
  counter = 0;

  constructor(...keys: number[]) {
    for (const key of keys) this.counter = mix(mix(this.counter + 0x9e3779b9 + (key | 0)) ^ Math.floor(key / 2 ** 32));
  }

  /** Restarts this stream as the one that `parent` derives for two keys. */
  branchFrom(parent: Random, first: number, second: number): void {
    this.counter = mix(mix(parent.counter + Math.imul(first, 0x85ebca6b)) + second);
  }

  /**
   * Draws how many tries fail before the first success, if each succeeds with the given chance, which must be above 0.
   */
  failuresBefore(chance: number): number {
    const lot = this.next();
    return lot < chance ? 0 : Math.floor(log(1 - lot) / log1p(-chance));
  }

  /** Draws a number that is at least 0 and less than 1. */
  next(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    return (mix(this.counter) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
