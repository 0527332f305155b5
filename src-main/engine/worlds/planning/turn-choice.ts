import type { GroundAction, State } from '../../task/task';
import type { Random } from '../random';
import { InterferenceLedger } from './footprint';
import type { GroundLevel } from './ground-level';

/** What steers a choice. Without it, every action and idling are equally likely. */
export interface Leanings {
  /** Actions that are part of the turn already. */
  forced?: readonly GroundAction[];
  idleWeight?: number;
  weightOf?(action: GroundAction): number;
  /** Narrows an agent's applicable actions, or names the one that it is set on. */
  optionsOf?(agent: string, applicable: GroundAction[]): GroundAction[] | GroundAction;
}

/**
 * Chooses a turn for all agents but the `resting`. In a random order, each picks by weight among idling and its
 * applicable actions that interfere with none chosen before.
 */
export function chooseTurn(
  level: GroundLevel,
  state: State,
  random: Random,
  resting: ReadonlySet<string>,
  { forced = [], idleWeight = 1, weightOf = () => 1, optionsOf }: Leanings = {},
): GroundAction[] {
  const taken = new Set(forced.map((action) => level.agentOf(action)));
  const applicable = new Map<string, GroundAction[]>();
  for (const action of level.applicable(state)) {
    const agent = level.agentOf(action);
    if (resting.has(agent) || taken.has(agent)) continue;
    const actions = applicable.get(agent);
    if (actions) actions.push(action);
    else applicable.set(agent, [action]);
  }
  const ledger = new InterferenceLedger();
  const isFree = (action: GroundAction): boolean => ledger.earliestTurn(level.footprints.of(action)) === 0;
  const turn: GroundAction[] = [];
  const take = (action: GroundAction | undefined): void => {
    if (!action) return;
    ledger.record(level.footprints.of(action), 0);
    turn.push(action);
  };
  forced.forEach(take);
  for (const [agent, actions] of random.shuffled([...applicable])) {
    const options = optionsOf?.(agent, actions) ?? actions;
    if (Array.isArray(options)) take(byWeight(options.filter(isFree), weightOf, idleWeight, random));
    else if (isFree(options)) take(options);
  }
  return level.inAgentOrder(turn);
}

function byWeight(
  actions: GroundAction[],
  weightOf: (action: GroundAction) => number,
  idleWeight: number,
  random: Random,
): GroundAction | undefined {
  const weights = actions.map(weightOf);
  let left = random.next() * weights.reduce((sum, weight) => sum + weight, idleWeight);
  return actions.find((_, index) => {
    left -= weights[index];
    return left < 0;
  });
}
