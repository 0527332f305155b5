import { roundedTime } from '../../../../project/clock';
import type { GroundAction, State } from '../../../../task/task';
import type { Projector } from '../hierarchy/projector';
import type { GroundLevel } from '../level/ground-level';
import type { LevelLife } from '../level/level-life';
import type { Expiries } from '../level/upkeep';

/** Everything that a level needs to continue from a point in the history. The packed `state` is only one part of it. */
export interface LevelState {
  state: State;
  expiries: Expiries;
  absent: ReadonlySet<string>;
  busyUntil: Busy;
}

/** Projects a finer level's state to the next coarser level. `previous` is the state that the coarser level had. */
export function projectedLevelState(
  projector: Projector,
  { state, expiries, absent, busyUntil }: LevelState,
  previous: LevelState,
): LevelState {
  return { state: projector.project(state, previous.state), expiries, absent, busyUntil };
}

/**
 * For each agent whose action outlasts its turn, the world time at which that action ends. The map is never modified.
 */
export type Busy = ReadonlyMap<string, number>;

export const NOBODY_BUSY: Busy = new Map();

/** The part of a turn that decides who is busy after it. */
interface TimedActions {
  start: number;
  end: number;
  actions: readonly GroundAction[];
  /** An action that is done at once has this, and keeps nobody busy. */
  change?: unknown;
}

/** Returns the agents that are busy after a turn, given those that were busy before it. */
export function busyAfter(life: LevelLife, before: Busy, turn: TimedActions): Busy {
  const { level } = life;
  const long =
    life.hasLongActions && !turn.change
      ? turn.actions.filter((action) => life.durationOf(action) > level.level.turnSeconds)
      : [];
  if (long.length === 0) return before;
  const busy = new Map([...before].filter(([, until]) => until > turn.end));
  for (const action of long) busy.set(level.agentOf(action), roundedTime(turn.start + life.durationOf(action)));
  return busy;
}

/**
 * Returns the finer level's state after an alibi, with the coarse level's long actions added to who is busy. An action
 * that also exists at the finer level lasts from where the alibi placed it. Any other action keeps its agent busy for
 * as long as it did at the coarse level.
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
