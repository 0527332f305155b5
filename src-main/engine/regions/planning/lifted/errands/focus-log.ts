/** The turns from `from` up to `to` for which an agent was in focus. `to` is infinity while it still is. */
export interface FocusSpan {
  lane: number;
  from: number;
  to: number;
}

/** Records when agents entered and left the focus. */
export class FocusLog {
  /** A flat list, in order of time, of a turn and then twice an agent's lane, plus 1 if it entered. */
  entries: number[] = [];
  /** The lanes whose agents are in focus now and were not when this was last cleared, or the other way round. */
  news = new Set<number>();

  add(turn: number, lane: number, hasEntered: boolean): void {
    this.entries.push(turn, 2 * lane + Number(hasEntered));
    if (!this.news.delete(lane)) this.news.add(lane);
  }

  /** Returns the lanes whose agents were in focus during a turn and are not now, or the other way round. */
  changedAfter(turn: number): Set<number> {
    const { entries } = this;
    const changed = new Set<number>();
    for (let at = entries.length; at > 0 && entries[at - 2] > turn; at -= 2)
      if (!changed.delete(entries[at - 1] >> 1)) changed.add(entries[at - 1] >> 1);
    return changed;
  }

  /** Lists the spans in the order of their starts. */
  spans(): FocusSpan[] {
    const { entries } = this;
    const spans: FocusSpan[] = [];
    const open = new Map<number, FocusSpan>();
    for (let at = 0; at < entries.length; at += 2) {
      const lane = entries[at + 1] >> 1;
      const span = open.get(lane);
      if (span && (entries[at + 1] & 1) === 0) span.to = entries[at];
      else open.set(lane, spans[spans.push({ lane, from: entries[at], to: Number.POSITIVE_INFINITY }) - 1]);
    }
    return spans.filter(({ from, to }) => from < to);
  }

  /** Keeps only these spans. */
  replace(spans: readonly FocusSpan[]): void {
    const changes = spans.flatMap(({ lane, from, to }) => [
      [from, 2 * lane + 1],
      ...(Number.isFinite(to) ? [[to, 2 * lane]] : []),
    ]);
    this.entries = changes.sort((first, second) => first[0] - second[0] || first[1] - second[1]).flat();
  }

  /** Drops the spans that are over before a turn, once half of the log is that old. */
  forgetBefore(turn: number): void {
    const { entries } = this;
    if (entries[2 * (entries.length >> 2)] >= turn) return;
    const enteredAt = new Map<number, number>();
    let at = 0;
    for (; at < entries.length && entries[at] < turn; at += 2)
      if (!enteredAt.delete(entries[at + 1] >> 1)) enteredAt.set(entries[at + 1] >> 1, entries[at]);
    if (at > 2 * enteredAt.size)
      this.entries = [...enteredAt].flatMap(([lane, from]) => [from, 2 * lane + 1]).concat(entries.slice(at));
  }
}
