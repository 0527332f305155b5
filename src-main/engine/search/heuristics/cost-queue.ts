import { IntegerHeap } from '../../base/heap';

const BUCKETS = 1024;
const END = -1;

/**
 * A queue of integers by whole cost, where no cost pushed is below the last one popped.
 * Low costs have a linked bucket each; the rest wait in a heap.
 */
export class CostQueue {
  /** The cost of the item that was popped last. */
  cost = 0;
  private readonly heads = new Int32Array(BUCKETS).fill(END);
  /** Pairs of an item and the entry after it. */
  private entries = new Int32Array(128);
  private used = 0;
  private highest = 0;
  private readonly heap = new IntegerHeap();

  clear(): void {
    for (let cost = this.cost; cost <= this.highest; cost++) this.heads[cost] = END;
    this.cost = this.used = this.highest = this.heap.size = 0;
  }

  push(cost: number, item: number): void {
    if (cost >= BUCKETS) {
      this.heap.push(cost, item);
      return;
    }
    const entry = this.used;
    if (entry === this.entries.length) this.grow();
    this.entries[entry] = item;
    this.entries[entry + 1] = this.heads[cost];
    this.heads[cost] = entry;
    this.used = entry + 2;
    if (cost > this.highest) this.highest = cost;
  }

  /** Removes and returns the cheapest item, or -1 if the queue is empty. */
  pop(): number {
    for (let cost = this.cost; cost <= this.highest; cost++) {
      const entry = this.heads[cost];
      if (entry === END) continue;
      this.cost = cost;
      this.heads[cost] = this.entries[entry + 1];
      return this.entries[entry];
    }
    if (this.heap.size === 0) return END;
    const item = this.heap.pop();
    this.cost = this.heap.key;
    return item;
  }

  private grow(): void {
    const grown = new Int32Array(2 * this.entries.length);
    grown.set(this.entries);
    this.entries = grown;
  }
}
