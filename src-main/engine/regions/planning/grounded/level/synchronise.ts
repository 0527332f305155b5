import type { GroundAction, State } from '../../../../task/task';
import { writesOf } from './footprint';
import type { GroundLevel } from './ground-level';

export interface SynchroniseOptions {
  /**
   * The state before the plan. If given, tests and changes of one number may share a turn when every order of them
   * works.
   */
  start?: State;
  /** For each variable, the guards (such as prohibitions) that read it. */
  guards?: ReadonlyMap<number, readonly object[]>;
  turnsTaken?(action: GroundAction): number;
  /** Returns the first turn in which a lane can act. */
  firstTurn?(lane: number): number;
}

/**
 * Cuts a plan into turns, starting each action as early as the plan's causal order allows. Actions that write
 * variables under one guard keep their order, so those variables take only values that they took together in the plan.
 * Where an action lasts several turns, some turns may be empty.
 */
export function synchronise(
  level: GroundLevel,
  plan: readonly GroundAction[],
  { start, guards, turnsTaken, firstTurn }: SynchroniseOptions = {},
): GroundAction[][] {
  const turns: GroundAction[][] = [];
  const { ledger, lanes } = level;
  const freeFrom = Float64Array.from(lanes.names, (_, lane) => firstTurn?.(lane) ?? 0);
  const state = ledger.sharesNumbers ? start?.slice() : undefined;
  const guardFreeFrom = new Map<object, number>();
  ledger.clear(state);
  for (const action of plan) {
    const { index } = action;
    const own = guards?.size
      ? writesOf(level.footprints.of(action)).flatMap((each) => guards.get(each) ?? [])
      : undefined;
    const guardedFreeFrom = own?.reduce((most, guard) => Math.max(most, guardFreeFrom.get(guard) ?? 0), 0) ?? 0;
    const lane = lanes.ofAction[index];
    const isContested = ledger.isContested[index] === 1;
    const turn = Math.max(isContested ? ledger.earliestTurn(index) : 0, freeFrom[lane], guardedFreeFrom);
    if (isContested) ledger.record(index, turn);
    if (state) level.applyInPlace(state, index);
    freeFrom[lane] = turn + (turnsTaken ? turnsTaken(action) : 1);
    if (own) for (const guard of own) guardFreeFrom.set(guard, turn + 1);
    while (turns.length <= turn) turns.push([]);
    turns[turn].push(action);
  }
  return turns.map((actions) => level.inAgentOrder(actions));
}
