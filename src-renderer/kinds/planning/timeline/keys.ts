import type { TimelineKind } from '../../../panels/timeline/kind';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { setUnfolded } from './layout/store';

/** With nothing selected, any move selects the turn on show, or else the last turn. */
async function moveSelection(move: (turnId: number) => Promise<number | undefined>): Promise<void> {
  const { selectedTurnId, shownTurnId, proposal } = useWorld.getState();
  const first = async (): Promise<number | undefined> =>
    (proposal ? undefined : shownTurnId) ?? call('world.findTurn', {});
  const turnId = await (selectedTurnId === undefined ? first() : move(selectedTurnId));
  if (turnId !== undefined) await selectTurn(turnId);
}

function selectNeighbour(step: 1 | -1): Promise<void> {
  return moveSelection((turnId) => call('world.findTurn', { turnId, step }));
}

async function firstOfAlibi(turnId: number): Promise<number | undefined> {
  setUnfolded(turnId, true);
  return (await call('world.detail', { turnId })).turn.alibi?.at(0)?.id;
}

function foldSelected(): void {
  const { selectedTurnId } = useWorld.getState();
  if (selectedTurnId !== undefined) setUnfolded(selectedTurnId);
}

/** The arrows move the selection along the history, and down into or up out of an alibi. */
export const KEYS: TimelineKind['keys'] = {
  ArrowRight: () => selectNeighbour(1),
  ArrowLeft: () => selectNeighbour(-1),
  ArrowDown: () => moveSelection(firstOfAlibi),
  ArrowUp: () => moveSelection(async (turnId) => (await call('world.detail', { turnId })).parentId),
  Enter: foldSelected,
  Escape: () => selectTurn(undefined),
};
