const SLOTS = 256;

/** Items by the turn for which they are due. Adding and taking cost the same however many there are. */
export class Calendar {
  /** Each has the turn and the item of its entries in a row. Turns that are a multiple of `SLOTS` apart share one. */
  private readonly slots: number[][] = Array.from({ length: SLOTS }, () => []);

  add(turn: number, item: number): void {
    this.slots[turn & (SLOTS - 1)].push(turn, item);
  }

  /** False only where nothing is due. */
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

  /** Turns and items in a row. */
  entries(): number[] {
    return this.slots.flat();
  }

  load(entries: readonly number[]): void {
    for (const slot of this.slots) slot.length = 0;
    for (let at = 0; at < entries.length; at += 2) this.add(entries[at], entries[at + 1]);
  }
}
