import { retireAgent, setFacts, spawnAgent } from '../regions/planning/directing/directing';
import { callsIn, timeIn } from '../regions/planning/directing/read-input';
import { reveal } from '../regions/planning/directing/revealing';
import { denyAction, forceActions } from '../regions/planning/directing/turn-edits';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { SiteTurn } from '../regions/planning/site/site-turn';
import type { ChangeOrder, TurnOrder } from './directing-views';

export function obey(world: SiteSimulation, order: TurnOrder | ChangeOrder): SiteTurn {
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
