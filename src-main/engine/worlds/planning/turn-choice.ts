import type { GroundAction, State } from '../../task/task';
import type { Random } from '../random';
import { InterferenceLedger } from './footprint';
import type { GroundLevel } from './ground-level';

/**
 * Chooses a turn. In a random order, each agent picks evenly among idling and its applicable actions that
 * interfere with none chosen before.
 */
export function chooseTurn(
  level: GroundLevel,
  state: State,
  random: Random,
  controlled: ReadonlySet<string>,
): GroundAction[] {
  const options = new Map<string, GroundAction[]>();
  for (const action of level.applicable(state)) {
    const agent = level.agentOf(action);
    if (controlled.has(agent)) continue;
    const actions = options.get(agent);
    if (actions) actions.push(action);
    else options.set(agent, [action]);
  }
  const ledger = new InterferenceLedger();
  const turn: GroundAction[] = [];
  for (const actions of random.shuffled([...options.values()])) {
    const free = actions.filter((action) => ledger.earliestTurn(level.footprints.of(action)) === 0);
    const action = free.at(random.below(free.length + 1));
    if (!action) continue;
    ledger.record(level.footprints.of(action), 0);
    turn.push(action);
  }
  return level.inAgentOrder(turn);
}
