/** Lays out the turns of a history, with their alibis, as blocks in a lane. */
import type { TurnView } from '../../../../../src-main/engine/regions/planning/site/views';

export interface Folds {
  byDefault: 'folded' | 'unfolded';
  /** The ids of the turns that are folded or unfolded against the default. */
  toggled: ReadonlySet<number>;
}

export interface Block {
  turn: TurnView;
  /** The turn whose alibi holds this turn. */
  parent?: TurnView;
  /**
   * `top` and `height` are shares of the lane's height. The height is 0 if the lane has room only for the turn's alibi.
   */
  top: number;
  height: number;
  /** The turn is unfolded, but the worker left its alibi out because it is too fine to be seen at this zoom. */
  isAlibiTooFine: boolean;
}

export function isUnfolded({ byDefault, toggled }: Folds, turnId: number): boolean {
  return (byDefault === 'unfolded') !== toggled.has(turnId);
}

/** Returns a block for every turn that is not folded away. Each lies above its alibi, in at most `rows` rows. */
export function blocksOf(roots: readonly TurnView[], folds: Folds, rows: number): Block[] {
  const blocks: Block[] = [];
  const shownAlibi = (turn: TurnView): TurnView[] => (isUnfolded(folds, turn.id) && turn.alibi) || [];
  const depthOf = (turn: TurnView): number =>
    1 + shownAlibi(turn).reduce((deepest, finer) => Math.max(deepest, depthOf(finer)), 0);

  const place = (turns: readonly TurnView[], top: number, rowsLeft: number, parent?: TurnView): void => {
    let depth = 1;
    // A covered turn leaves room for the alibi of the later turn that explains it.
    for (const turn of turns.toReversed()) {
      if (turn.status !== 'covered') depth = depthOf(turn);
      const isCrowdedOut = depth > rowsLeft && (parent !== undefined || rowsLeft === 1);
      const height = isCrowdedOut ? 0 : (1 - top) / Math.min(depth, rowsLeft);
      const isAlibiTooFine = turn.status === 'explained' && !turn.alibi && isUnfolded(folds, turn.id);
      blocks.push({ turn, parent, top, height, isAlibiTooFine });
      place(shownAlibi(turn), top + height, rowsLeft - Number(!isCrowdedOut), turn);
    }
  };
  place(roots, 0, rows);
  return blocks.reverse();
}

/** Returns the block at a time and a height, which `share` gives as a share of the lane's height. */
export function blockAt(blocks: readonly Block[], time: number, share: number): Block | undefined {
  return blocks.find(
    ({ turn, top, height }) => turn.start <= time && time < turn.end && top <= share && share < top + height,
  );
}
