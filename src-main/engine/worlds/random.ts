function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

/** A SplitMix32 stream named by whole numbers, such as a seed and a turn, so that no stream needs saving. */
export class Random {
  private counter = 0;

  constructor(...keys: number[]) {
    for (const key of keys) this.counter = mix(mix(this.counter + 0x9e3779b9 + (key | 0)) ^ Math.floor(key / 2 ** 32));
  }

  /** From 0 up to, but without, 1. */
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
