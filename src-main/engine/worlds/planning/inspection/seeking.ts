import type { History, Turn } from '../history';

/** The index of the first turn that ends after `time`, or the count. The turns are in order of time. */
export function indexAtTime(turns: readonly Turn[], time: number): number {
  return firstIndex(turns, (turn) => turn.end > time);
}

function firstIndex(turns: readonly Turn[], isPast: (turn: Turn) => boolean): number {
  let [low, high] = [0, turns.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(turns[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The next or previous turn in the same alibi, or past its ends, that of the turn which holds it. */
export function neighbourOf(history: History, turn: Turn, step: 1 | -1): Turn | undefined {
  const siblings = turn.parent?.alibi?.turns ?? history.roots;
  const neighbour: Turn | undefined = siblings[firstIndex(siblings, ({ id }) => id >= turn.id) + step];
  return neighbour ?? (turn.parent && neighbourOf(history, turn.parent, step));
}
