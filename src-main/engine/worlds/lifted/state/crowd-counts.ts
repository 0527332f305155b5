/** Counts of who in a crowd meets a condition, by action and up to two objects. They hold until the state changes. */
export class CrowdCounts {
  /** Set by each `find`. */
  wasAsked = false;
  /** For each slot: the state's epoch, the action, the two objects and the count. A newer count replaces an older one. */
  private readonly slots: Int32Array;
  private readonly mask: number;
  private epoch = 1;
  private missed = 0;

  constructor(agentCount: number) {
    const size = 2 ** Math.min(16, 36 - Math.clz32(agentCount));
    this.slots = new Int32Array(5 * size);
    this.mask = size - 1;
  }

  outdate(): void {
    if (++this.epoch < 2 ** 30) return;
    this.slots.fill(0);
    this.epoch = 1;
  }

  /** -1 where there is no such count. It is then to be given to `keep`. */
  find(schema: number, first: number, second: number): number {
    const { slots } = this;
    const at = 5 * ((Math.imul(first, 1021) + Math.imul(second, 193) + schema * 61) & this.mask);
    this.wasAsked = true;
    if (slots[at] === this.epoch && slots[at + 1] === schema && slots[at + 2] === first && slots[at + 3] === second)
      return slots[at + 4];
    slots[at] = this.epoch;
    slots[at + 1] = schema;
    slots[at + 2] = first;
    slots[at + 3] = second;
    this.missed = at;
    return -1;
  }

  keep(count: number): number {
    this.slots[this.missed + 4] = count;
    return count;
  }
}
