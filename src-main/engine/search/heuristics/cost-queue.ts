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
  private readonly heapCosts: number[] = [];
  private readonly heapItems: number[] = [];
  private heapSize = 0;

  clear(): void {
    for (let cost = this.cost; cost <= this.highest; cost++) this.heads[cost] = END;
    this.cost = this.used = this.highest = this.heapSize = 0;
  }

  push(cost: number, item: number): void {
    if (cost >= BUCKETS) {
      this.pushOnHeap(cost, item);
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

  /** The cheapest item, or -1. */
  pop(): number {
    for (let cost = this.cost; cost <= this.highest; cost++) {
      const entry = this.heads[cost];
      if (entry === END) continue;
      this.cost = cost;
      this.heads[cost] = this.entries[entry + 1];
      return this.entries[entry];
    }
    return this.heapSize === 0 ? END : this.popFromHeap();
  }

  private grow(): void {
    const grown = new Int32Array(2 * this.entries.length);
    grown.set(this.entries);
    this.entries = grown;
  }

  private pushOnHeap(cost: number, item: number): void {
    const { heapCosts, heapItems } = this;
    let at = this.heapSize++;
    for (; at > 0 && heapCosts[(at - 1) >> 1] > cost; at = (at - 1) >> 1) {
      heapCosts[at] = heapCosts[(at - 1) >> 1];
      heapItems[at] = heapItems[(at - 1) >> 1];
    }
    heapCosts[at] = cost;
    heapItems[at] = item;
  }

  private popFromHeap(): number {
    const { heapCosts, heapItems } = this;
    const item = heapItems[0];
    const last = --this.heapSize;
    this.cost = heapCosts[0];
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && heapCosts[child + 1] < heapCosts[child]) child++;
      if (heapCosts[child] >= heapCosts[last]) break;
      heapCosts[at] = heapCosts[child];
      heapItems[at] = heapItems[child];
      at = child;
    }
    heapCosts[at] = heapCosts[last];
    heapItems[at] = heapItems[last];
    return item;
  }
}
