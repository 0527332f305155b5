import type { KeyboardEvent } from 'react';
import { call } from '../bridge/call';
import { showError } from '../ui/toast';
import { seek, selectTurn, stepBack, stepForward, togglePlay } from '../world/playback';
import { useWorld } from '../world/store';
import { panBy, setUnfolded, useTimeline, zoomBy, zoomToFit } from './store';

/** With nothing selected, any move selects the turn on show, or the last. */
async function moveSelection(move: (turnId: number) => Promise<number | undefined>): Promise<void> {
  const { selectedTurnId, shownTurnId, proposal } = useWorld.getState();
  const first = async (): Promise<number | undefined> =>
    (proposal ? undefined : shownTurnId) ?? (await call('world.shot', 'last'))?.turnId;
  const turnId = await (selectedTurnId === undefined ? first() : move(selectedTurnId));
  if (turnId !== undefined) await selectTurn(turnId);
}

function selectNeighbour(step: 1 | -1): Promise<void> {
  return moveSelection(async (turnId) => (await call('world.shot', { turnId, step }))?.turnId);
}

async function firstOfAlibi(turnId: number): Promise<number | undefined> {
  setUnfolded(turnId, true);
  return (await call('world.detail', { turnId })).turn.alibi?.at(0)?.id;
}

function foldSelected(): void {
  const { selectedTurnId } = useWorld.getState();
  if (selectedTurnId !== undefined) setUnfolded(selectedTurnId);
}

const KEYS = new Map<string, () => unknown>([
  [' ', togglePlay],
  ['.', stepForward],
  [',', stepBack],
  ['ArrowRight', () => selectNeighbour(1)],
  ['ArrowLeft', () => selectNeighbour(-1)],
  ['ArrowDown', () => moveSelection(firstOfAlibi)],
  ['ArrowUp', () => moveSelection(async (turnId) => (await call('world.detail', { turnId })).parentId)],
  ['Shift+ArrowRight', () => panBy(useTimeline.getState().width / 2)],
  ['Shift+ArrowLeft', () => panBy(-useTimeline.getState().width / 2)],
  ['Enter', foldSelected],
  ['Escape', () => selectTurn(undefined)],
  ['Home', () => seek(0)],
  ['End', () => seek(Number.POSITIVE_INFINITY)],
  ['+', () => zoomBy(1.5)],
  ['=', () => zoomBy(1.5)],
  ['-', () => zoomBy(1 / 1.5)],
  ['0', zoomToFit],
]);

export function onTimelineKey(event: KeyboardEvent): void {
  const action = (event.shiftKey && KEYS.get(`Shift+${event.key}`)) || KEYS.get(event.key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  Promise.resolve(action()).catch(showError);
}
