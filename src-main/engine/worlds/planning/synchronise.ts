import type { GroundAction } from '../../task/task';
import { InterferenceLedger } from './footprint';
import type { GroundLevel } from './ground-level';

/**
 * Cuts a plan into turns, starting each action as early as the plan's causal order allows. Actions that write
 * one of the `guarded` variables keep their order, so those variables take only values that they took in the plan.
 * Where an action lasts several turns, some turns may be empty.
 */
export function synchronise(
  level: GroundLevel,
  plan: readonly GroundAction[],
  guarded: ReadonlySet<number> = new Set(),
  turnsTaken: (action: GroundAction) => number = () => 1,
): GroundAction[][] {
  const turns: GroundAction[][] = [];
  const ledger = new InterferenceLedger();
  const freeFrom = new Map<string, number>();
  let guardedFreeFrom = 0;
  for (const action of plan) {
    const footprint = level.footprints.of(action);
    const { adds, deletes, shifts, assigns } = footprint;
    const isGuarded = [adds, deletes, shifts, assigns].some((writes) => writes.some((each) => guarded.has(each)));
    const agent = level.agentOf(action);
    const turn = Math.max(ledger.earliestTurn(footprint), freeFrom.get(agent) ?? 0, isGuarded ? guardedFreeFrom : 0);
    ledger.record(footprint, turn);
    freeFrom.set(agent, turn + turnsTaken(action));
    if (isGuarded) guardedFreeFrom = turn + 1;
    while (turns.length <= turn) turns.push([]);
    turns[turn].push(action);
  }
  return turns.map((actions) => level.inAgentOrder(actions));
}
