import type { State } from '../../../../task/task';

/** A state with fewer words than this is kept whole. */
const FEWEST_PACKED_WORDS = 1024;

/**
 * Keeps the states of the entries in which a traveller comes or goes as differences from an earlier state. Both a state
 * and the number of such entries grow with the travellers, so whole states would take the square of their number.
 */
export class StatePacker {
  private key: State | undefined;

  /** From now on, reading `before` or `after` of the entry makes a new copy of that state. */
  pack(entry: { before: State; after: State }): void {
    if (entry.after.length < FEWEST_PACKED_WORDS) return;
    for (const side of ['before', 'after'] as const)
      Object.defineProperty(entry, side, { enumerable: true, get: this.maker(entry[side]) });
  }

  private maker(state: State): () => State {
    const changes = this.key && differences(this.key, state);
    if (!changes || !this.key) this.key = state;
    return makerOf(this.key, changes ?? new Int32Array(0));
  }
}

/** Returns a flat list of position and word, or nothing where the state is better made a key itself. */
function differences(key: State, state: State): Int32Array | undefined {
  const changes: number[] = [];
  for (let at = 0; at < state.length; at++) if (state[at] !== key[at]) changes.push(at, state[at]);
  return changes.length * changes.length > 16 * state.length ? undefined : Int32Array.from(changes);
}

function makerOf(key: State, changes: Int32Array): () => State {
  return () => {
    const state = key.slice();
    for (let at = 0; at < changes.length; at += 2) state[changes[at]] = changes[at + 1];
    return state;
  };
}
