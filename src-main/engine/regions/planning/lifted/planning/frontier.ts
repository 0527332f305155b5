/** Items by priority, lowest first, and among equals in the order in which they came. */
export class Frontier<Item extends { priority: number; order: number }> {
  private readonly heap: Item[] = [];
  private added = 0;

  clear(): void {
    this.heap.length = 0;
    this.added = 0;
  }

  push(item: Item): void {
    const { heap } = this;
    item.order = this.added++;
    let at = heap.push(item) - 1;
    for (; at > 0 && isBefore(item, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = item;
  }

  pop(): Item | undefined {
    const { heap } = this;
    const last = heap.pop();
    if (last === undefined || heap.length === 0) return last;
    const [first] = heap;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }
}

function isBefore(first: { priority: number; order: number }, second: { priority: number; order: number }): boolean {
  return first.priority < second.priority || (first.priority === second.priority && first.order < second.order);
}
