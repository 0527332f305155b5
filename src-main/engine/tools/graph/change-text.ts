import type { Change } from '../../regions/planning/site/views';

const SIGNIFICANT_DIGITS = 6;

/** `+ (at rover1 waypoint3)`, `− (empty rover1)` or `(fuel truck) 5 → 3`. */
export function changeText(change: Change): string {
  if (change.kind !== 'number') return `${change.kind === 'added' ? '+' : '−'} ${change.text}`;
  const [from, to] = [change.from, change.to].map((value) =>
    value === null ? 'undefined' : Number(value.toPrecision(SIGNIFICANT_DIGITS)),
  );
  return `${change.text} ${from} → ${to}`;
}

/** A line for each change, what became true first, in at most `most` lines. */
export function changeLines(changes: readonly Change[], most = changes.length): string[] {
  const isRemoval = ({ kind }: Change): number => Number(kind === 'removed');
  const lines = changes.toSorted((one, other) => isRemoval(one) - isRemoval(other)).map(changeText);
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`];
}
