import type { GroundAction } from '../../task/task';
import { writesOf } from './footprint';
import type { GroundLevel } from './ground-level';

/**
 * Cuts a plan into turns, starting each action as early as the plan's causal order allows. Actions that write
 * one of the `guarded` variables keep their order, so those variables take only values that they took in the plan.
 * Where an action lasts several turns, some turns may be empty.
 */
export function synchronise(
  level: GroundLevel,
  plan: readonly GroundAction[],
  guarded?: ReadonlySet<number>,
  turnsTaken?: (action: GroundAction) => number,
): GroundAction[][] {
  const turns: GroundAction[][] = [];
  const { ledger, lanes } = level;
  const freeFrom = new Array<number>(lanes.names.length).fill(0);
  let guardedFreeFrom = 0;
  ledger.clear();
  for (const action of plan) {
    const { index } = action;
    const isGuarded = guarded?.size && writesOf(level.footprints.of(action)).some((each) => guarded.has(each));
    const lane = lanes.ofAction[index];
    const isContested = ledger.isContested[index] === 1;
    const turn = Math.max(
      isContested ? ledger.earliestTurn(index) : 0,
      freeFrom[lane],
      isGuarded ? guardedFreeFrom : 0,
    );
    if (isContested) ledger.record(index, turn);
    freeFrom[lane] = turn + (turnsTaken ? turnsTaken(action) : 1);
    if (isGuarded) guardedFreeFrom = turn + 1;
    while (turns.length <= turn) turns.push([]);
    turns[turn].push(action);
  }
  return turns.map((actions) => level.inAgentOrder(actions));
}
