import type { Call } from './model';

function mix(seed: number, name: string): number {
  let hash = seed;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
}

function isSame(first: Call, second: Call): boolean {
  return first.name === second.name && first.terms.every((term, index) => term === second.terms[index]);
}

/** A set of calls. It builds no key strings, because they would dominate the time for reading a large problem. */
export class CallSet {
  /** The calls in the order in which they were added. */
  readonly calls: Call[] = [];
  /** Open addressing: a slot holds an index into `calls` plus one, or 0. At most half are used. */
  private slots: Int32Array;

  constructor(expectedSize: number) {
    this.slots = new Int32Array(4 << (32 - Math.clz32(expectedSize)));
  }

  has(call: Call): boolean {
    return this.slots[this.slotOf(call)] !== 0;
  }

  /** Adds a call, and returns whether it was new. */
  add(call: Call): boolean {
    const slot = this.slotOf(call);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = this.calls.push(call);
    if (this.calls.length * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (const [index, known] of this.calls.entries()) this.slots[this.slotOf(known)] = index + 1;
    }
    return true;
  }

  private slotOf(call: Call): number {
    const { slots, calls } = this;
    const mask = slots.length - 1;
    let slot = (call.terms.reduce(mix, mix(1, call.name)) >>> 5) & mask;
    while (slots[slot] !== 0 && !isSame(calls[slots[slot] - 1], call)) slot = (slot + 1) & mask;
    return slot;
  }
}
