import { useMemo } from 'react';
import type { TurnView } from '../../src-main/engine/worlds/views';
import { call } from '../bridge/call';
import { useAnswer } from '../world/answer';
import { useWorld } from '../world/store';
import { stretched } from './blocks';
import { windowAround } from './geometry';
import { useTimeline } from './store';

/** A turn brings the actions of all lanes, so the more lanes there are, the sooner the history is sampled. */
const MOST_ACTIONS = 12_000;
const FEWEST_TURNS = 40;
const MOST_TURNS = 500;

/** The turns in and around the view, then the proposed one. `origin` is a time near them. */
export function useShownTurns(laneCount: number): { turns: TurnView[]; origin: number; isSample: boolean } {
  const from = useTimeline((state) => windowAround(state.from, state.width / state.scale).from);
  const to = useTimeline((state) => windowAround(state.from, state.width / state.scale).to);
  const recent = useTimeline((state) => state.recent);
  const version = useWorld(({ status }) => `${status?.revision} ${status?.failure?.turnId}`);
  const end = useWorld((state) => state.status?.time ?? 0);
  const proposed = useWorld((state) => state.proposal?.turn);
  const limit = Math.round(Math.max(FEWEST_TURNS, Math.min(MOST_TURNS, MOST_ACTIONS / laneCount)));
  const answer = useAnswer(`${from} ${to} ${version}`, async () => {
    const { turns, isSample } = await call('world.timeline', { from, to, limit });
    return { turns: isSample ? stretched(turns, Math.min(to, end)) : turns, isSample };
  });
  const turns = useMemo(() => {
    const known = answer?.turns ?? [];
    const knownEnd = known.at(-1)?.end ?? 0;
    const accepted = recent.filter((turn) => turn.start >= knownEnd && turn.start < to && turn.end <= end);
    return [
      ...known,
      ...accepted,
      ...(proposed && proposed.start >= knownEnd && proposed.start < to ? [proposed] : []),
    ];
  }, [answer, recent, proposed, end, to]);
  return { turns, origin: from, isSample: answer?.isSample ?? false };
}
