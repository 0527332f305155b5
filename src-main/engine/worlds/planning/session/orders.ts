import { callText } from '../../../pddl/model';
import type { ChangeOrder, TurnOrder } from '../../directing-views';
import type { ActionView } from '../../views';
import { denyAction, forceActions, retireAgent, setFacts, spawnAgent, whyUnavailable } from '../directing';
import type { Turn } from '../history';
import { matcherOf } from '../inspection/state-views';
import { actionView } from '../inspection/turn-views';
import type { PlanningWorld } from '../planning-world';
import { reveal } from '../revealing';
import { callsIn, timeIn } from '../script-player';

export function obey(world: PlanningWorld, order: TurnOrder | ChangeOrder): Turn {
  switch (order.kind) {
    case 'force':
      return forceActions(world, callsIn(order.call));
    case 'deny':
      return denyAction(world, callsIn(order.call)[0]);
    case 'set':
      return setFacts(world, order.effect);
    case 'reveal':
      return reveal(world, order.condition, timeIn(world, order.time));
    case 'spawn':
      return spawnAgent(world, order.pool, order.effect);
    case 'retire':
      return retireAgent(world, order.agent);
  }
}

/** The actions that can be forced now and have all the words of `search`; those of controlled agents first. */
export function forcibleActions(world: PlanningWorld, search: string, agent?: string): ActionView[] {
  const { running, ground, level, project } = world;
  const matches = matcherOf(search);
  const rank = (action: ActionView): number => Number(!project.settings.controlled.includes(action.agent));
  return running
    .inAgentOrder(running.applicable(world.state))
    .filter((action) => (agent === undefined || running.agentOf(action) === agent) && !whyUnavailable(world, action))
    .map((action) => actionView(ground, level, action))
    .filter(({ call, sentence = '' }) => matches(`${callText(call)} ${sentence.toLowerCase()}`))
    .sort((first, second) => rank(first) - rank(second));
}
