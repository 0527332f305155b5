/** The walks on a site's crowd map, for the timeline. The history has each only as an action done at once, at its end. */

import { callFromText } from '../../pddl/model';
import { actionView, agentOfCall } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { WalkView } from './timeline-views';

/** So many entries of the history are searched, which bounds the work for a long stretch or one that lies far back. */
const MOST_ENTRIES = 20_000;
/** A walk that ends more than so many world seconds after the stretch is not looked for. */
const LONGEST_SECONDS = 900;

/** The walks of some agents that reach into a stretch of world time, with those that are under way. */
export function walksOf(simulation: SiteSimulation, agents: ReadonlySet<string>, from: number, to: number): WalkView[] {
  const { history, control, project } = simulation;
  if (!control.walks.isInUse || agents.size === 0) return [];
  const level = project.levels.length;
  const walks: WalkView[] = [];
  const add = (action: string, start: number, end: number, turnId?: number): void => {
    const call = callFromText(action);
    if (start > to || !agents.has(agentOfCall(project, level, call))) return;
    walks.push({ ...actionView(simulation, level, call), seconds: undefined, start, end, turnId });
  };
  let entries = 0;
  for (const { change, start, id } of history.between(from, to + LONGEST_SECONDS)) {
    if (++entries > MOST_ENTRIES) break;
    if (change?.action && change.since !== undefined) add(change.action, change.since, start, id);
  }
  for (const { action, since } of control.walks.list()) if (action) add(action, since, simulation.turnEnd);
  return walks;
}
