import { type Call, callText } from '../../../pddl/model';
import { whyUnavailable } from '../grounded/choosing/dictation';
import { matcherOf, type RowQuery } from '../inspection/state-views';
import { actionView, agentOfCall } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { ActionView } from '../site/views';

/** The actions that can be forced now and have all the words of `search`; those of controlled agents first. */
export function forcibleActions(
  simulation: SiteSimulation,
  { search = '', agent, limit }: RowQuery & { agent?: string },
): { actions: ActionView[]; total: number } {
  const { level, project } = simulation;
  const hasWords = matcherOf(search);
  const isFound = (call: Call): boolean =>
    search === '' || hasWords(`${callText(call)} ${actionView(simulation, level, call).sentence?.toLowerCase() ?? ''}`);
  const state = simulation.present();
  const listed = (only: string | undefined, others: readonly string[] = []): { calls: Call[]; total: number } => {
    const isOthers = (call: Call): boolean => others.includes(agentOfCall(project, level, call));
    const matches = (call: Call): boolean => !whyUnavailable(simulation, call) && !isOthers(call) && isFound(call);
    return state.applicable({ agent: only, matches, limit });
  };
  const controlled = simulation.agentsAt(level).filter((each) => project.settings.controlled.includes(each));
  const lists =
    agent === undefined ? [...controlled.map((each) => listed(each)), listed(undefined, controlled)] : [listed(agent)];
  const calls = lists.flatMap((list) => list.calls).slice(0, limit);
  return {
    actions: calls.map((call) => actionView(simulation, level, call)),
    total: lists.reduce((sum, { total }) => sum + total, 0),
  };
}
