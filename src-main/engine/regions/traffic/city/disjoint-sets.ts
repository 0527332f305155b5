/** Disjoint sets of the whole numbers below a size. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size).map((_, index) => index);
  }

  /** Returns the least member of the set that contains `member`. */
  of(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** Joins two sets, and returns whether they were separate. */
  join(first: number, second: number): boolean {
    const [one, other] = [this.of(first), this.of(second)];
    this.parents[Math.max(one, other)] = Math.min(one, other);
    return one !== other;
  }
}

/** Numbers sorted into lists: those of `key` are `items[starts[key]]` up to `items[starts[key + 1]]`. */
export interface Buckets {
  starts: Int32Array;
  items: Int32Array;
}

/** `list` is called twice, and must add the same both times. */
export function bucketsOf(keys: number, list: (add: (key: number, item: number) => void) => void): Buckets {
  const starts = new Int32Array(keys + 1);
  list((key) => starts[key + 1]++);
  for (let key = 0; key < keys; key++) starts[key + 1] += starts[key];
  const items = new Int32Array(starts[keys]);
  const next = starts.slice();
  list((key, item) => {
    items[next[key]++] = item;
  });
  return { starts, items };
}

export function bucket({ starts, items }: Buckets, key: number): Int32Array {
  return items.subarray(starts[key], starts[key + 1]);
}
