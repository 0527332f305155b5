/** Cells by key, the least first. A cell may be in it more than once. */
export class CellHeap {
  size = 0;
  /** The key of the cell that was popped last. */
  key = 0;
  private readonly keys: number[] = [];
  private readonly cells: number[] = [];

  push(key: number, cell: number): void {
    const { keys, cells } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      cells[at] = cells[parent];
    }
    keys[at] = key;
    cells[at] = cell;
  }

  pop(): number {
    const { keys, cells } = this;
    const first = cells[0];
    const last = --this.size;
    this.key = keys[0];
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[at] = keys[child];
      cells[at] = cells[child];
    }
    keys[at] = keys[last];
    cells[at] = cells[last];
    return first;
  }
}
