/** One action of an agent. `seconds` is how long it keeps the agent busy. */
export interface Doing {
  name: string;
  time: number;
  seconds: number;
}

/** Actions of one name that follow each other without a pause, such as the steps of a walk. */
export interface Span<Last extends Doing> {
  start: number;
  end: number;
  count: number;
  last: Last;
}

/** A pause shorter than `slack` seconds does not part two actions. A span ends where the next begins, or at `now`. */
export function spansOf<Each extends Doing>(doings: Each[], now: number, slack: number): Span<Each>[] {
  const spans: Span<Each>[] = [];
  for (const doing of doings) {
    const [span, end] = [spans.at(-1), Math.min(now, doing.time + doing.seconds)];
    if (span?.last.name === doing.name && doing.time - span.end <= slack)
      Object.assign(span, { end, last: doing, count: span.count + 1 });
    else {
      if (span) span.end = Math.min(span.end, doing.time);
      spans.push({ start: doing.time, end, count: 1, last: doing });
    }
  }
  return spans;
}
