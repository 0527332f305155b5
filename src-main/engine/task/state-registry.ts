import type { State } from './task';

const CHUNK_WORDS = 1 << 18;
const FIRST_STATES = 16;
const FIRST_SLOTS = 64;

/**
 * Stores each packed state once and names it by an integer, counting from 0 in the order of arrival.
 *
 * States lie in chunks of about 1 MB; the first starts small and doubles. A slot of the hash table is 0
 * or holds `id + 1` in the bits that index the table and the hash in the bits above them.
 */
export class StateRegistry {
  /** How many states it holds. */
  size = 0;
  private readonly chunks: Int32Array[];
  private readonly shift: number;
  private slots = new Int32Array(FIRST_SLOTS);

  /** `words` is the length of a state. */
  constructor(readonly words: number) {
    this.shift = Math.max(4, 31 - Math.clz32(CHUNK_WORDS / Math.max(1, words)));
    this.chunks = [new Int32Array(FIRST_STATES * words)];
  }

  get bytes(): number {
    return this.chunks.length * this.chunks[0].byteLength + this.slots.byteLength;
  }

  /** Returns the id of `state`, and stores a copy if it is new. A new state's id is the `size` before the call. */
  insert(state: State): number {
    const hash = hashOf(state, 0, this.words);
    const slot = this.locate(state, hash);
    const mask = this.slots.length - 1;
    if (this.slots[slot] !== 0) return (this.slots[slot] & mask) - 1;
    const id = this.append(state);
    this.slots[slot] = (hash & ~mask) | (id + 1);
    if (this.size > mask - (mask >> 2)) this.growTable();
    return id;
  }

  /** Returns the id of `state`, or -1 if it is not stored. */
  find(state: State): number {
    return (this.slots[this.locate(state, hashOf(state, 0, this.words))] & (this.slots.length - 1)) - 1;
  }

  /** Copies a state into `out`, and returns that. */
  read(id: number, out: State = new Int32Array(this.words)): State {
    const { words, shift } = this;
    const chunk = this.chunks[id >> shift];
    const at = (id & ((1 << shift) - 1)) * words;
    for (let i = 0; i < words; i++) out[i] = chunk[at + i];
    return out;
  }

  /** Forgets every state, and keeps no more than a small table and one chunk. */
  clear(): void {
    this.size = 0;
    this.chunks.length = 1;
    if (this.slots.length > 16 * FIRST_SLOTS) this.slots = new Int32Array(FIRST_SLOTS);
    else this.slots.fill(0);
  }

  private locate(state: State, hash: number): number {
    const { slots, words, shift } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const id = (entry & mask) - 1;
      const chunk = this.chunks[id >> shift];
      const at = (id & ((1 << shift) - 1)) * words;
      let i = 0;
      while (i < words && chunk[at + i] === state[i]) i++;
      if (i === words) return slot;
    }
  }

  private append(state: State): number {
    const { words, shift, chunks } = this;
    const id = this.size++;
    const at = (id & ((1 << shift) - 1)) * words;
    if (id >> shift === chunks.length) chunks.push(new Int32Array(words << shift));
    else if (id >> shift === 0 && at === chunks[0].length && words > 0) {
      const grown = new Int32Array(2 * at);
      grown.set(chunks[0]);
      chunks[0] = grown;
    }
    const chunk = chunks[id >> shift];
    for (let i = 0; i < words; i++) chunk[at + i] = state[i];
    return id;
  }

  private growTable(): void {
    const { words, shift } = this;
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      const hash = hashOf(this.chunks[id >> shift], (id & ((1 << shift) - 1)) * words, words);
      let slot = hash & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hash & ~mask) | (id + 1);
    }
    this.slots = slots;
  }
}

function hashOf(data: Int32Array, from: number, words: number): number {
  let hash = 0x2545f491;
  for (let i = 0; i < words; i++) {
    hash = Math.imul(hash ^ data[from + i], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return hash;
}
