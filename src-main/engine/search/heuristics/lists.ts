/** Many lists of integers in one array: list `i` is `items[starts[i]]` up to `items[starts[i + 1]]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

export class ListsBuilder {
  private readonly starts = [0];
  private readonly items: number[] = [];

  /** The length of the list that is being written. */
  get pending(): number {
    return this.items.length - this.starts[this.starts.length - 1];
  }

  add(item: number): void {
    this.items.push(item);
  }

  endList(): void {
    this.starts.push(this.items.length);
  }

  build(): Lists {
    return { starts: new Int32Array(this.starts), items: new Int32Array(this.items) };
  }
}

/** For each of `count` items, the lists that hold it. */
export function inverted(lists: Lists, count: number): Lists {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < lists.items.length; i++) starts[lists.items[i] + 1]++;
  for (let item = 0; item < count; item++) starts[item + 1] += starts[item];
  const free = starts.slice();
  const items = new Int32Array(lists.items.length);
  for (let list = 0, i = 0; i < items.length; list++) {
    for (; i < lists.starts[list + 1]; i++) items[free[lists.items[i]]++] = list;
  }
  return { starts, items };
}

export function listAt({ starts, items }: Lists, index: number): Int32Array {
  return items.subarray(starts[index], starts[index + 1]);
}
