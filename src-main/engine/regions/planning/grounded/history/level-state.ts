import { roundedTime } from '../../../../project/clock';
import type { GroundLevel } from '../level/ground-level';
import type { LevelLife } from '../level/level-life';
import type { Footing, TurnDraft } from './history';

/** By agent, the world time at which an action ends that lasts beyond its turn. Never changed. */
export type Busy = ReadonlyMap<string, number>;

export const NOBODY_BUSY: Busy = new Map();

/** Who is busy after a turn. */
export function busyAfter(life: LevelLife, before: Busy, turn: Pick<TurnDraft, 'start' | 'end' | 'actions'>): Busy {
  const { level } = life;
  const long = life.hasLongActions
    ? turn.actions.filter((action) => life.durationOf(action) > level.level.turnSeconds)
    : [];
  if (long.length === 0) return before;
  const busy = new Map([...before].filter(([, until]) => until > turn.end));
  for (const action of long) busy.set(level.agentOf(action), roundedTime(turn.start + life.durationOf(action)));
  return busy;
}

/**
 * The finer footing after the alibi of some turns. An action with a finer namesake lasts from where the alibi put it.
 * Any other keeps its agent busy for as long as the coarser level said.
 */
export function withCoarseWork(
  fine: GroundLevel,
  coarseLife: LevelLife,
  footing: Footing,
  explained: readonly TurnDraft[],
): Footing {
  if (!coarseLife.hasLongActions) return footing;
  const busyUntil = explained.reduce(
    (busy, { start, end, actions }) =>
      busyAfter(coarseLife, busy, { start, end, actions: actions.filter((action) => !fine.declarationOf(action)) }),
    footing.busyUntil,
  );
  return { ...footing, busyUntil };
}
