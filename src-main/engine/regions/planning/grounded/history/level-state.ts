import { roundedTime } from '../../../../project/clock';
import type { GroundAction, State } from '../../../../task/task';
import type { Projector } from '../hierarchy/projector';
import type { GroundLevel } from '../level/ground-level';
import type { LevelLife } from '../level/level-life';
import type { Expiries } from '../level/upkeep';

/** Where a level stands. */
export interface LevelState {
  state: State;
  expiries: Expiries;
  absent: ReadonlySet<string>;
  busyUntil: Busy;
}

/** Where a coarser level stands, given where it stood and where the next finer one does. */
export function projectedLevelState(
  projector: Projector,
  { state, expiries, absent, busyUntil }: LevelState,
  previous: LevelState,
): LevelState {
  return { state: projector.project(state, previous.state), expiries, absent, busyUntil };
}

/** By agent, the world time at which an action ends that lasts beyond its turn. Never changed. */
export type Busy = ReadonlyMap<string, number>;

export const NOBODY_BUSY: Busy = new Map();

/** The part of a turn that decides who is busy after it. */
interface TimedActions {
  start: number;
  end: number;
  actions: readonly GroundAction[];
}

/** Who is busy after a turn. */
export function busyAfter(life: LevelLife, before: Busy, turn: TimedActions): Busy {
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
  levelState: LevelState,
  explained: readonly TimedActions[],
): LevelState {
  if (!coarseLife.hasLongActions) return levelState;
  const busyUntil = explained.reduce(
    (busy, { start, end, actions }) =>
      busyAfter(coarseLife, busy, { start, end, actions: actions.filter((action) => !fine.declarationOf(action)) }),
    levelState.busyUntil,
  );
  return { ...levelState, busyUntil };
}
