import { square } from '../../base/maths';
import type { State } from '../../task/task';
import type { SearchGuide } from './heuristic';

/** Once the tables of pairs would pass this, further groups look at single facts only. */
const MAX_PAIR_BYTES = 128 * 2 ** 20;
const MAX_PAIR_FACTS = 4096;
/** Larger than any group. */
const RANK = 1 << 20;

/** What the states of one group have shown: the facts, and by fact the facts beside it. */
interface Seen {
  facts: Int32Array;
  pairs: Int32Array | undefined;
}

/**
 * Novelty (Lipovetzky and Geffner 2017): first the states with a fact that no earlier state of their group had,
 * then those with a new pair of facts, then the rest; within each, the lowest group first.
 */
export class Novelty implements SearchGuide {
  readonly explores = true;
  bytes = 0;
  private readonly groups = new Map<number, Seen>();
  private readonly words: number;

  /** It looks at the first `factCount` facts. `group` gives the group of the state that is being estimated. */
  constructor(
    factCount: number,
    private readonly group: () => number,
  ) {
    this.words = (factCount + 31) >> 5;
  }

  estimate(state: State): number {
    const { words } = this;
    const group = this.group();
    const { facts, pairs } = this.seenIn(group);
    const hasNewFact = merge(state, facts, 0, words);
    let hasNewPair = false;
    for (let word = 0; pairs && word < words; word++) {
      for (let bits = state[word]; bits !== 0; bits &= bits - 1) {
        const fact = (word << 5) + 31 - Math.clz32(bits & -bits);
        // A pair is filed under its later fact.
        if (merge(state, pairs, fact * words, word + 1)) hasNewPair = true;
      }
    }
    return (hasNewFact ? 0 : hasNewPair ? RANK : 2 * RANK) + group;
  }

  private seenIn(group: number): Seen {
    let seen = this.groups.get(group);
    if (!seen) {
      const cells = 32 * square(this.words);
      const hasRoom = 32 * this.words <= MAX_PAIR_FACTS && this.bytes + 4 * cells <= MAX_PAIR_BYTES;
      seen = { facts: new Int32Array(this.words), pairs: hasRoom ? new Int32Array(cells) : undefined };
      this.bytes += seen.facts.byteLength + (seen.pairs?.byteLength ?? 0);
      this.groups.set(group, seen);
    }
    return seen;
  }
}

/** Sets the bits of the state's first `words` in `table` from `at` on. Returns whether any was new. */
function merge(state: State, table: Int32Array, at: number, words: number): boolean {
  let fresh = 0;
  for (let i = 0; i < words; i++) {
    fresh |= state[i] & ~table[at + i];
    table[at + i] |= state[i];
  }
  return fresh !== 0;
}
