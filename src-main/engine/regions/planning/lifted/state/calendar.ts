const SLOTS = 256;

/** Holds items under the turn in which they are due. Adding and taking cost the same however many there are. */
export class Calendar {
  /** Each slot is a flat list of turn and item. Turns that are a multiple of `SLOTS` apart share a slot. */
  private readonly slots: number[][] = Array.from({ length: SLOTS }, () => []);

  add(turn: number, item: number): void {
    this.slots[turn & (SLOTS - 1)].push(turn, item);
  }

  /** A quick test that returns false only if nothing is due in the turn. */
  mayHave(turn: number): boolean {
    return this.slots[turn & (SLOTS - 1)].length > 0;
  }

  /** Moves the items of a turn to `into`, in the order in which they were added. */
  take(turn: number, into: number[]): void {
    const slot = this.slots[turn & (SLOTS - 1)];
    let kept = 0;
    for (let at = 0; at < slot.length; at += 2) {
      if (slot[at] <= turn) into.push(slot[at + 1]);
      else {
        slot[kept++] = slot[at];
        slot[kept++] = slot[at + 1];
      }
    }
    while (slot.length > kept) slot.pop();
  }

  /** Lists the items of a turn, and leaves them in place. */
  peek(turn: number): number[] {
    const slot = this.slots[turn & (SLOTS - 1)];
    const items: number[] = [];
    for (let at = 0; at < slot.length; at += 2) if (slot[at] <= turn) items.push(slot[at + 1]);
    return items;
  }

  /** Returns a flat list of turn and item. */
  entries(): number[] {
    return this.slots.flat();
  }

  load(entries: readonly number[]): void {
    for (const slot of this.slots) slot.length = 0;
    for (let at = 0; at < entries.length; at += 2) this.add(entries[at], entries[at + 1]);
  }
}
