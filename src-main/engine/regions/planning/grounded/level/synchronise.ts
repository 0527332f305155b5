import type { GroundAction, State } from '../../../../task/task';
import { writesOf } from './footprint';
import type { GroundLevel } from './ground-level';
import { isJoint } from './joint-action';

const NO_GUARDS: object[] = [];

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
 * The members of a joint action share a turn. Where an action lasts several turns, some turns may be empty.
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
  const guardsOf = (action: GroundAction): object[] =>
    guards?.size ? writesOf(level.footprints.of(action)).flatMap((each) => guards.get(each) ?? []) : NO_GUARDS;
  const earliestTurn = ({ index }: GroundAction, own: object[]): number => {
    let turn = Math.max(ledger.isContested[index] ? ledger.earliestTurn(index) : 0, freeFrom[lanes.ofAction[index]]);
    for (const guard of own) turn = Math.max(turn, guardFreeFrom.get(guard) ?? 0);
    return turn;
  };
  const place = (action: GroundAction, own: object[], turn: number): void => {
    const { index } = action;
    if (ledger.isContested[index]) ledger.record(index, turn);
    if (state) level.applyInPlace(state, index);
    freeFrom[lanes.ofAction[index]] = turn + (turnsTaken ? turnsTaken(action) : 1);
    for (const guard of own) guardFreeFrom.set(guard, turn + 1);
    while (turns.length <= turn) turns.push([]);
    turns[turn].push(action);
  };
  for (const step of plan) {
    if (isJoint(step)) {
      const turn = Math.max(...step.members.map((action) => earliestTurn(action, guardsOf(action))));
      for (const action of step.members) place(action, guardsOf(action), turn);
    } else {
      const own = guardsOf(step);
      place(step, own, earliestTurn(step, own));
    }
  }
  return turns.map((actions) => level.inAgentOrder(actions));
}
