import { doubled } from './writes';

/** The fields of a slot: the state's epoch, the action, the two objects, and the start and count of the members. */
const [EPOCH, SCHEMA, FIRST, SECOND, START, COUNT, SLOT] = [0, 1, 2, 3, 4, 5, 6];

/**
 * Caches which members of a crowd meet a condition, for an action and up to two objects. A change of state clears it.
 */
export class CrowdCounts {
  /** Each call of `find` sets this. */
  wasAsked = false;
  /** A newer list replaces an older one. A machine that only replays the past never needs any. */
  private slots = new Int32Array(0);
  private readonly mask: number;
  private members = new Int32Array(256);
  private used = 0;
  private epoch = 1;
  /** The slot that was last asked for. */
  private at = 0;

  constructor(agentCount: number) {
    this.mask = (1 << Math.min(16, 36 - Math.clz32(agentCount))) - 1;
  }

  outdate(): void {
    this.used = 0;
    if (++this.epoch < 2 ** 30) return;
    this.slots.fill(0);
    this.epoch = 1;
  }

  /** Returns whether the list is cached. If not, it starts an empty one, which the caller fills with `add`. */
  find(schema: number, first: number, second: number): boolean {
    if (this.slots.length === 0) this.slots = new Int32Array(SLOT * (this.mask + 1));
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

  /** Members must be added in ascending order. */
  add(member: number): void {
    if (this.used === this.members.length) this.members = doubled(this.members);
    this.members[this.used++] = member;
    this.slots[this.at + COUNT]++;
  }

  /** The length of the list that was last asked for. */
  get count(): number {
    return this.slots[this.at + COUNT];
  }

  /** Returns the member at a position of that list, skipping `leftOut`, which is a member or -1. */
  member(position: number, leftOut: number): number {
    const at = this.slots[this.at + START] + position;
    return leftOut >= 0 && this.members[at] >= leftOut ? this.members[at + 1] : this.members[at];
  }
}
