import type { ProposedTurn } from '../../src-main/contract/world';
import { type CallOptions, call } from '../shell/bridge/call';
import * as map from './map/playback';
import { beginNextTurn, catchUp, finishTurn, playhead, restAtEnd, settleProposal, show } from './playhead';
import { inTurn } from './queue';
import { hasWorld, useWorld } from './store';

/** A single step takes at most this long, in seconds. */
const STEP_SECONDS = 0.35;
/** A frame that comes later than this does not make the world leap. */
const LONGEST_FRAME_SECONDS = 0.25;

/** What the playhead does when not playing: finish its turn and rest, or show it and wait for a verdict. */
let errand: 'step' | 'review' | undefined;
/** The last turn of what is being replayed. */
let replayUntil: number | undefined;
let isAnimating = false;
let wantedTime: number | undefined;

function animate(): void {
  if (isAnimating) return;
  isAnimating = true;
  let last = performance.now();
  const frame = async (): Promise<void> => {
    const seconds = Math.min((performance.now() - last) / 1000, LONGEST_FRAME_SECONDS);
    last = performance.now();
    await inTurn((options) => advance(seconds, options).catch(halt));
    isAnimating = hasWorld() && (useWorld.getState().playing || errand !== undefined);
    if (isAnimating) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

function halt(error: unknown): never {
  errand = undefined;
  throw error;
}

async function advance(seconds: number, options: CallOptions): Promise<void> {
  const { playing, speed } = useWorld.getState();
  if (!useWorld.getState().world || (!playing && !errand)) return;
  let left = seconds * (playing ? speed : Math.max(speed, 1 / STEP_SECONDS));
  for (;;) {
    const head = playhead();
    if (head && head.progress + left < 1) return show(head.shot, head.progress + left);
    left -= head ? 1 - head.progress : 0;
    if (head && (!useWorld.getState().playing || head.shot.turnId === replayUntil)) {
      if (errand === 'review') show(head.shot, 1);
      else await finishTurn(options);
      return rest();
    }
    if (!useWorld.getState().playing) return rest();
    if (await haltsAfterTurn(options)) return rest();
    await beginNextTurn(options);
    // A pause that came while the turn was being proposed must finish it too, or the level would wait for it for ever.
    if (!useWorld.getState().playing) pause();
    else if (useWorld.getState().isSiteDue) return;
  }
}

/** Accepts the turn that was being played, and selects it where the world is to pause on it. */
async function haltsAfterTurn(options: CallOptions): Promise<boolean> {
  if (!useWorld.getState().proposal) return false;
  await settleProposal();
  const halt = useWorld.getState().status?.halt;
  if (!halt) return false;
  useWorld.setState({ selectedTurnId: halt.turnId });
  await catchUp(options);
  return true;
}

function rest(): void {
  errand = undefined;
  replayUntil = undefined;
  useWorld.setState({ playing: false, replayingId: undefined });
}

/** Stops where it is and keeps a proposed turn, so that the playhead can be put elsewhere. */
export async function leavePlayhead(options: CallOptions): Promise<void> {
  rest();
  if (useWorld.getState().proposal) await finishTurn(options);
}

/** It may be called before a world is loaded. */
export function play(): void {
  errand = undefined;
  useWorld.setState({ playing: true });
  animate();
}

/** A turn that is being proposed is shown to its end and accepted. */
export function pause(): void {
  if (useWorld.getState().proposal) errand = 'step';
  useWorld.setState({ playing: false });
}

export function togglePlay(): void {
  if (useWorld.getState().map) map.togglePlay();
  else if (useWorld.getState().playing) pause();
  else play();
}

export function setSpeed(speed: number): void {
  map.setSpeed(speed);
}

export async function stepForward(): Promise<void> {
  if (useWorld.getState().map) return map.step(1);
  return inTurn(async (options) => {
    const wasStepping = errand !== undefined;
    const head = playhead();
    rest();
    if (wasStepping || !head || head.progress === 1) await beginNextTurn(options);
    errand = 'step';
    animate();
  });
}

export async function stepBack(): Promise<void> {
  if (useWorld.getState().map) return map.step(-1);
  return inTurn(async (options) => {
    await leavePlayhead(options);
    const head = playhead();
    if (head && head.progress > 0) return show(head.shot, 0);
    const shot = await call('world.shot', head ? { turnId: head.shot.turnId, step: -1 } : 'last');
    if (shot) show(shot, 0);
  });
}

/** Puts the playhead at a world time. Of many calls in a row, as in a drag, the last counts. */
export async function seek(time: number): Promise<void> {
  if (useWorld.getState().map) return map.seek(time);
  wantedTime = Math.max(time, 0);
  return inTurn(async (options) => {
    const target = wantedTime;
    wantedTime = undefined;
    if (target === undefined) return;
    await leavePlayhead(options);
    const shot = await call('world.shot', { time: target });
    if (shot) show(shot, target > shot.start ? Math.min(1, (target - shot.start) / (shot.end - shot.start)) : 0);
    else await restAtEnd();
  });
}

/** Selects a turn of the history, and shows the world just after it. */
export function selectTurn(turnId: number | undefined): Promise<void> {
  useWorld.setState({ selectedTurnId: turnId, isPastSelected: false });
  return inTurn(async (options) => {
    if (turnId === undefined) return;
    await leavePlayhead(options);
    const shot = await call('world.shot', { turnId });
    if (shot) show(shot, 1);
  });
}

/** Plays the alibi that a turn holds, and stops at its end. */
export function replayAlibi(turnId: number): Promise<void> {
  return inTurn(async (options) => {
    await leavePlayhead(options);
    const turns = (await call('world.detail', { turnId })).turn.alibi ?? [];
    const shot = turns.length > 0 && (await call('world.shot', { turnId: turns[0].id }));
    if (!shot) return;
    show(shot, 0);
    replayUntil = turns[turns.length - 1].id;
    useWorld.setState({ replayingId: turnId });
    play();
  });
}

/** Plays the history from its start, and stops at its end. */
export function replayHistory(): Promise<void> {
  return inTurn(async (options) => {
    await leavePlayhead(options);
    const [first, last] = await Promise.all([call('world.shot', { time: 0 }), call('world.shot', 'last')]);
    if (!first || !last) return;
    show(first, 0);
    replayUntil = last.turnId;
    play();
  });
}

/** Shows the next turn and leaves it pending, for `acceptTurn` or `denyTurn`. */
export function proposeTurn(): Promise<void> {
  return inTurn(async (options) => {
    await leavePlayhead(options);
    await restAtEnd();
    await beginNextTurn(options);
    errand = 'review';
    useWorld.setState({ isReviewing: true });
    animate();
  });
}

/** Shows a turn that the designer has changed, and leaves it pending. Call it only from within `inTurn`. */
export function review({ status, proposal, shot }: ProposedTurn): void {
  rest();
  useWorld.setState({ status, proposal, isReviewing: true });
  show(shot, 0);
  errand = 'review';
  animate();
}

export function acceptTurn(): Promise<void> {
  return settle('accept');
}

export function denyTurn(): Promise<void> {
  return settle('deny');
}

function settle(verdict: 'accept' | 'deny'): Promise<void> {
  return inTurn(async (options) => {
    errand = undefined;
    await settleProposal(verdict);
    await catchUp(options);
  });
}

/** Picks playing up again on another run. */
export function resume(): void {
  errand = undefined;
  replayUntil = undefined;
  if (useWorld.getState().playing) animate();
}
