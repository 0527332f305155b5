/** What the window tells the worker's playhead. The worker keeps the clock, and takes the turns. */
import { call } from '../shell/bridge/call';
import { inTurn } from './queue';
import { chosenSite, hasWorld, useWorld } from './store';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export const PAUSED = { playing: false };

let wantedTime: number | undefined;

/** It may be called before a world is loaded. */
export function play(): Promise<void> {
  return inTurn(() => hasWorld() && call('world.play'), { playing: true });
}

/** A turn that is under way is shown to its end and taken. */
export function pause(): Promise<void> {
  return inTurn(() => call('world.pause'), PAUSED);
}

export function togglePlay(): Promise<void> {
  return useWorld.getState().playing ? pause() : play();
}

/** Leaves the playhead where it has got to, even in the middle of a seek. */
export function stopMoving(): Promise<void> {
  return inTurn(() => call('world.stop'), { ...PAUSED, target: undefined });
}

export function setSpeed(speed: number): Promise<void> {
  return inTurn(() => call('world.setSpeed', { speed }), { speed });
}

export function stepForward(): Promise<void> {
  return inTurn((options) => call('world.step', { direction: 1 }, options), PAUSED);
}

export function stepBack(): Promise<void> {
  return inTurn((options) => call('world.step', { direction: -1 }, options), PAUSED);
}

/**
 * Puts the playhead at a world time. Infinity is the end of the run, and a map runs on to a time past that. Of many
 * calls in a row, as in a drag, the last counts.
 */
export function seek(time: number): Promise<void> {
  const { map, end } = useWorld.getState();
  wantedTime = Math.max(time, 0);
  return inTurn(
    (options) => {
      const target = wantedTime;
      wantedTime = undefined;
      return target !== undefined && call('world.seek', { time: target }, options);
    },
    map && { target: Number.isFinite(time) ? wantedTime : end },
  );
}

/** Selects a turn of a site's history, and shows the world just after it. */
export async function selectTurn(turnId: number | undefined): Promise<void> {
  useWorld.setState({ selectedTurnId: turnId, isPastSelected: false });
  if (turnId !== undefined) await inTurn((options) => call('world.showTurn', { turnId }, options));
}

/** Plays the alibi that a turn holds, and stops at its end. */
export function replayAlibi(turnId: number): Promise<void> {
  return inTurn((options) => call('world.replay', { turnId }, options));
}

/** Plays a site's history from its start, and stops at its end. */
export function replayHistory(): Promise<void> {
  return inTurn((options) => call('world.replay', {}, options));
}

/** Shows a site's next turn and leaves it pending, for `acceptTurn` or `denyTurn`. */
export function proposeTurn(): Promise<void> {
  return inTurn((options) => call('world.proposeTurn', {}, options));
}

export function acceptTurn(): Promise<void> {
  return inTurn((options) => call('world.acceptTurn', {}, options));
}

export function denyTurn(): Promise<void> {
  return inTurn((options) => call('world.redraw', { site: chosenSite() }, options));
}
