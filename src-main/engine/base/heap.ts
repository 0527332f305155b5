/** The binary heaps of all our searches. */

/** Integers by key, the least first. An integer may be in it more than once. */
export class IntegerHeap {
  size = 0;
  /** The key of the item that was popped last. */
  key = 0;
  private readonly keys: number[] = [];
  private readonly items: number[] = [];

  /** The heap must not be empty. */
  get leastKey(): number {
    return this.keys[0];
  }

  push(key: number, item: number): void {
    const { keys, items } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      items[at] = items[parent];
    }
    keys[at] = key;
    items[at] = item;
  }

  /** Takes out the first item. The heap must not be empty. */
  pop(): number {
    const { keys, items } = this;
    const first = items[0];
    const last = --this.size;
    this.key = keys[0];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[at] = keys[child];
      items[at] = items[child];
    }
    keys[at] = keys[last];
    items[at] = items[last];
    return first;
  }
}

interface Ranked {
  key: number;
  tieBreak: number;
}

/** Objects by their `key` and then their `tieBreak`, the least first. Neither may change while an object is in it. */
export class Heap<Item extends Ranked> {
  private readonly items: Item[] = [];

  get size(): number {
    return this.items.length;
  }

  /** The first item, which stays. The heap must not be empty. */
  peek(): Item {
    return this.items[0];
  }

  clear(): void {
    this.items.length = 0;
  }

  push(item: Item): void {
    const { items } = this;
    let at = items.push(item) - 1;
    for (; at > 0 && precedes(item, items[(at - 1) >> 1]); at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    const last = items.pop();
    if (last === undefined || items.length === 0) return last;
    const first = items[0];
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && precedes(items[child + 1], items[child])) child++;
      if (!precedes(items[child], last)) break;
      items[at] = items[child];
    }
    items[at] = last;
    return first;
  }
}

function precedes(first: Ranked, second: Ranked): boolean {
  return first.key < second.key || (first.key === second.key && first.tieBreak < second.tieBreak);
}
