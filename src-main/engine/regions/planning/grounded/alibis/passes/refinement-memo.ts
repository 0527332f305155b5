import { exactText } from '../../../../../task/signature';
import type { GroundTurn } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import type { HorizonState } from '../../history/past';
import type { SearchBudget } from '../search/budget';
import type { Claim } from '../search/leg';

/** The most results that are kept for one entry, which may have been lived in several ways. */
const MOST_MEMORIES = 16;

interface Memory {
  levelState: LevelState;
  circumstances: string;
  found: unknown;
  /** How much of the budget it took to find this. */
  slices: number;
}

/** Remembers what incremental refinements have found, so that the next one can reuse it after more turns have run. */
export class RefinementMemo {
  /** The key is the list of actions of the last entry explained, because all copies of an entry share that list. */
  private readonly memories = new WeakMap<GroundTurn['actions'], Memory[]>();
  private readonly anchors = new WeakMap<HorizonState, { coarse: HorizonState; anchored: HorizonState }>();

  /**
   * Returns the memory of what one method (`way`) found for the same entries from the same state. Recalling a result
   * costs as much budget as finding it did, so that a run is the same with and without working ahead.
   */
  about<T>(
    levelState: LevelState,
    entries: readonly GroundTurn[],
    claims: readonly Claim[],
    way: unknown,
    budget: SearchBudget,
  ): { recall(): T | undefined; keep(found: T): void } {
    const { actions, end } = entries[entries.length - 1];
    const asked = claims.map(({ alsoHolds, effect }) => [alsoHolds, effect ?? 0]);
    const circumstances = exactText([entries[0].start, end, asked, way]);
    const memories = this.memories.get(actions) ?? [];
    const { left } = budget;
    return {
      recall: () => {
        const known = memories.find(
          (each) => each.levelState.state === levelState.state && each.circumstances === circumstances,
        );
        if (known) budget.spend(known.slices);
        return known?.found as T | undefined;
      },
      keep: (found) => {
        const memory = { levelState, circumstances, found, slices: left - budget.left };
        this.memories.set(actions, [memory, ...memories].slice(0, MOST_MEMORIES));
      },
    };
  }

  anchor(coarse: HorizonState, stale: HorizonState, find: () => HorizonState | undefined): HorizonState | undefined {
    const known = this.anchors.get(stale);
    if (known?.coarse === coarse) return known.anchored;
    const anchored = find();
    if (anchored) this.anchors.set(stale, { coarse, anchored });
    return anchored;
  }
}
