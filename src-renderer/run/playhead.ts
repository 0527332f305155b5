/** Where the playhead stands, and the moves between turns. Call these only from within `inTurn`. */
import type { Shot } from '../../src-main/engine/regions/planning/site/views';
import { type CallOptions, call } from '../shell/bridge/call';
import { useWorld } from './store';

export interface Playhead {
  shot: Shot;
  progress: number;
}

let head: Playhead | undefined;

/** Nothing where it rests at the end of the history. */
export function playhead(): Playhead | undefined {
  return head;
}

export function show(shot: Shot, progress: number): void {
  head = { shot, progress };
  const { from, to, level, start, end, turnId } = shot;
  const { moment: old, proposal } = useWorld.getState();
  const side = progress < 1 ? 'before' : 'after';
  const isSame = old !== 'now' && old.turnId === turnId && old.side === side;
  useWorld.setState({
    pose: { from, to, progress, level },
    time: start + (end - start) * progress,
    end: useWorld.getState().status?.time ?? 0,
    shownTurnId: turnId,
    moment: proposal ? 'now' : isSame ? old : { turnId, side },
  });
}

export function forgetPlayhead(): void {
  head = undefined;
}

export async function restAtEnd(): Promise<void> {
  const frame = await call('world.frame', { moment: 'now' });
  head = undefined;
  useWorld.setState(({ status }) => ({
    pose: { from: frame, to: frame, progress: 1, level: frame.level },
    time: status?.time ?? 0,
    end: status?.time ?? 0,
    shownTurnId: undefined,
    moment: 'now',
    replayingId: undefined,
  }));
}

/** Accepts or denies the proposed turn, if there is one. */
export async function settleProposal(verdict: 'accept' | 'deny' = 'accept'): Promise<void> {
  if (!useWorld.getState().proposal) return;
  useWorld.setState({ status: await call(`world.${verdict}`), proposal: undefined, isReviewing: false });
  head = undefined;
}

/** Moves to the start of the following turn: a recorded one, or past the end a new proposal. */
export async function beginNextTurn(options: CallOptions): Promise<void> {
  await settleProposal();
  const recorded = head && (await call('world.shot', { turnId: head.shot.turnId, step: 1 }));
  if (recorded) return show(recorded, 0);
  const { status, proposal, shot } = await call('world.propose', { reading: useWorld.getState().reading }, options);
  useWorld.setState({ status, proposal });
  show(shot, 0);
}

/** Ends the turn on show. After the last one that ran, the level catches up with the observer. */
export async function finishTurn(options: CallOptions): Promise<void> {
  if (useWorld.getState().proposal) {
    await settleProposal();
    await catchUp(options);
  } else if (head) show(head.shot, 1);
}

/** Lets the world take the latest reading, and shows the level that it then runs at. */
export async function catchUp(options: CallOptions): Promise<void> {
  const { reading, pose, moment, status: old } = useWorld.getState();
  try {
    useWorld.setState({ status: await call('world.observe', { reading }, options) });
  } finally {
    const { status, time } = useWorld.getState();
    const isStale = pose?.level !== status?.level || pose?.from !== pose?.to || moment !== 'now' || time !== old?.time;
    if (!head && isStale) await restAtEnd();
  }
}
