import { doubled } from './writes';

/** By slot: the state's epoch, the action, the two objects, and where the members are and how many. */
const [EPOCH, SCHEMA, FIRST, SECOND, START, COUNT, SLOT] = [0, 1, 2, 3, 4, 5, 6];

/** Who in a crowd meets a condition, by action and up to two objects. The lists hold until the state changes. */
export class CrowdCounts {
  /** Set by each `find`. */
  wasAsked = false;
  /** A newer list replaces an older one. */
  private readonly slots: Int32Array;
  private readonly mask: number;
  private members = new Int32Array(256);
  private used = 0;
  private epoch = 1;
  /** The slot that was last asked for. */
  private at = 0;

  constructor(agentCount: number) {
    const size = 2 ** Math.min(16, 36 - Math.clz32(agentCount));
    this.slots = new Int32Array(SLOT * size);
    this.mask = size - 1;
  }

  outdate(): void {
    this.used = 0;
    if (++this.epoch < 2 ** 30) return;
    this.slots.fill(0);
    this.epoch = 1;
  }

  /** Says whether there is such a list. If not, an empty one is begun, to be filled with `add`. */
  find(schema: number, first: number, second: number): boolean {
    const { slots } = this;
    const at = SLOT * ((Math.imul(first, 1021) + Math.imul(second, 193) + schema * 61) & this.mask);
    this.wasAsked = true;
    this.at = at;
    const isSame = slots[at + SCHEMA] === schema && slots[at + FIRST] === first && slots[at + SECOND] === second;
    if (isSame && slots[at + EPOCH] === this.epoch) return true;
    slots[at + EPOCH] = this.epoch;
    slots[at + SCHEMA] = schema;
    slots[at + FIRST] = first;
    slots[at + SECOND] = second;
    slots[at + START] = this.used;
    slots[at + COUNT] = 0;
    return false;
  }

  /** Members come in rising order. */
  add(member: number): void {
    if (this.used === this.members.length) this.members = doubled(this.members);
    this.members[this.used++] = member;
    this.slots[this.at + COUNT]++;
  }

  /** Of the list that was last asked for. */
  get count(): number {
    return this.slots[this.at + COUNT];
  }

  /** The member at a position of that list, counted without `leftOut`, which is a member or else -1. */
  member(position: number, leftOut: number): number {
    const at = this.slots[this.at + START] + position;
    return leftOut >= 0 && this.members[at] >= leftOut ? this.members[at + 1] : this.members[at];
  }
}
