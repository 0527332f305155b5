import { Heap } from '../../base/heap';
import { ChunkedArray } from './chunked-array';

const END = -1;
const BYTES_PER_BUCKET = 160;

/** The entries with one pair of keys, as a list linked through the columns. */
interface Bucket {
  key: number;
  tieBreak: number;
  head: number;
  tail: number;
}

/** A queue of integers by `key`, then `tieBreak`, then arrival: a heap of buckets, one for each pair of keys. */
export class OpenList {
  /** The key of the entry that was popped last. */
  poppedKey = 0;
  private readonly items = new ChunkedArray(Int32Array);
  private readonly links = new ChunkedArray(Int32Array);
  private readonly buckets = new Map<number, Map<number, Bucket>>();
  private readonly heap = new Heap<Bucket>();
  private recent: Bucket | undefined = undefined;
  private used = 0;
  private free = END;

  get isEmpty(): boolean {
    return this.heap.size === 0;
  }

  get bytes(): number {
    return 2 * this.items.bytes + BYTES_PER_BUCKET * (this.heap.size + 2 * this.buckets.size);
  }

  push(key: number, tieBreak: number, item: number): void {
    let entry = this.free;
    if (entry === END) entry = this.used++;
    else this.free = this.links.get(entry);
    this.items.set(entry, item);
    this.links.set(entry, END);
    const { recent } = this;
    const bucket = recent?.key === key && recent.tieBreak === tieBreak ? recent : this.bucketFor(key, tieBreak);
    if (bucket.head === END) bucket.head = entry;
    else this.links.set(bucket.tail, entry);
    bucket.tail = entry;
  }

  /** Returns the first item without removing it. */
  peek(): number {
    return this.items.get(this.heap.peek().head);
  }

  pop(): number {
    const bucket = this.heap.peek();
    const entry = bucket.head;
    this.poppedKey = bucket.key;
    bucket.head = this.links.get(entry);
    this.links.set(entry, this.free);
    this.free = entry;
    if (bucket.head === END) this.dropFirstBucket();
    return this.items.get(entry);
  }

  private bucketFor(key: number, tieBreak: number): Bucket {
    let ties = this.buckets.get(key);
    if (!ties) {
      ties = new Map();
      this.buckets.set(key, ties);
    }
    let bucket = ties.get(tieBreak);
    if (!bucket) {
      bucket = { key, tieBreak, head: END, tail: END };
      ties.set(tieBreak, bucket);
      this.heap.push(bucket);
    }
    this.recent = bucket;
    return bucket;
  }

  private dropFirstBucket(): void {
    const first = this.heap.peek();
    const ties = this.buckets.get(first.key);
    ties?.delete(first.tieBreak);
    if (ties?.size === 0) this.buckets.delete(first.key);
    if (this.recent === first) this.recent = undefined;
    this.heap.pop();
  }
}
