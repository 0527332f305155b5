import type { State } from '../../task/task';
import { ChunkedArray } from '../space/chunked-array';
import type { SearchGuide } from './heuristic';
import type { Landmark } from './landmarks';
import { type Lists, ListsBuilder } from './lists';

/** Counts the landmarks that the path to a state has not reached, or that it needs again (Richter and Westphal 2010). */
export class LandmarkCount implements SearchGuide {
  readonly explores = false;
  /** The estimate that was given last. */
  last = 0;
  private readonly literals: Lists;
  private readonly enables: Lists;
  private readonly isGoal: Uint8Array;
  /** For each state, the landmarks that its path has reached, as bits. */
  private readonly histories = new ChunkedArray(Int32Array);
  private readonly reached: Int32Array;
  private readonly holding: Uint8Array;

  constructor(landmarks: readonly Landmark[]) {
    this.literals = listsOf(landmarks.map((landmark) => landmark.literals));
    this.enables = listsOf(landmarks.map((landmark) => landmark.enables));
    this.isGoal = Uint8Array.from(landmarks, (landmark) => Number(landmark.isGoal));
    this.reached = new Int32Array((landmarks.length + 31) >> 5);
    this.holding = new Uint8Array(landmarks.length);
  }

  get bytes(): number {
    return this.histories.bytes;
  }

  estimate(state: State, id: number, parent: number): number {
    const { reached, histories, holding } = this;
    const { starts, items } = this.literals;
    for (let word = 0; word < reached.length; word++) {
      reached[word] = parent < 0 ? 0 : histories.get(parent * reached.length + word);
    }
    for (let landmark = 0; landmark < holding.length; landmark++) {
      let bit = 0;
      for (let i = starts[landmark]; i < starts[landmark + 1]; i++) {
        bit |= ((state[items[i] >> 6] >> ((items[i] >> 1) & 31)) ^ items[i]) & 1;
      }
      holding[landmark] = bit;
      reached[landmark >> 5] |= bit << (landmark & 31);
    }
    for (let word = 0; word < reached.length; word++) histories.set(id * reached.length + word, reached[word]);
    let count = 0;
    for (let landmark = 0; landmark < holding.length; landmark++) {
      if (holding[landmark] === 0 && this.isNeeded(landmark)) count++;
    }
    this.last = count;
    return count;
  }

  private isNeeded(landmark: number): boolean {
    if (this.isGoal[landmark] === 1 || !this.isReached(landmark)) return true;
    const { starts, items } = this.enables;
    for (let i = starts[landmark]; i < starts[landmark + 1]; i++) if (!this.isReached(items[i])) return true;
    return false;
  }

  private isReached(landmark: number): boolean {
    return ((this.reached[landmark >> 5] >> (landmark & 31)) & 1) === 1;
  }
}

function listsOf(lists: readonly (readonly number[])[]): Lists {
  const builder = new ListsBuilder();
  for (const list of lists) {
    for (const item of list) builder.add(item);
    builder.endList();
  }
  return builder.build();
}
