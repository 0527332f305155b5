import { type Call, callText } from '../pddl/model';
import { retireAgent, setFacts, spawnAgent } from '../regions/planning/directing/directing';
import { reveal } from '../regions/planning/directing/revealing';
import { callsIn, timeIn } from '../regions/planning/directing/script-player';
import { denyAction, forceActions } from '../regions/planning/directing/turn-edits';
import { whyUnavailable } from '../regions/planning/grounded/choosing/dictation';
import { matcherOf, type RowQuery } from '../regions/planning/inspection/state-views';
import { actionView, agentOfCall } from '../regions/planning/site/action-views';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { SiteTurn } from '../regions/planning/site/site-turn';
import type { ActionView } from '../regions/planning/site/views';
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

/** The actions that can be forced now and have all the words of `search`; those of controlled agents first. */
export function forcibleActions(
  world: SiteSimulation,
  { search = '', agent, limit }: RowQuery & { agent?: string },
): { actions: ActionView[]; total: number } {
  const { level, project } = world;
  const hasWords = matcherOf(search);
  const isFound = (call: Call): boolean =>
    search === '' || hasWords(`${callText(call)} ${actionView(world, level, call).sentence?.toLowerCase() ?? ''}`);
  const state = world.present();
  const listed = (only: string | undefined, others: readonly string[] = []): { calls: Call[]; total: number } => {
    const isOthers = (call: Call): boolean => others.includes(agentOfCall(project, level, call));
    const matches = (call: Call): boolean => !whyUnavailable(world, call) && !isOthers(call) && isFound(call);
    return state.applicable({ agent: only, matches, limit });
  };
  const controlled = world.agentsAt(level).filter((each) => project.settings.controlled.includes(each));
  const lists =
    agent === undefined ? [...controlled.map((each) => listed(each)), listed(undefined, controlled)] : [listed(agent)];
  const calls = lists.flatMap((list) => list.calls).slice(0, limit);
  return {
    actions: calls.map((call) => actionView(world, level, call)),
    total: lists.reduce((sum, { total }) => sum + total, 0),
  };
}
