/** What `simulate` and `run` say of a run beside its turns and counters. */

import { timeText } from '../../engine/project/clock';
import type { ProjectSettings } from '../../engine/project/settings/schema';
import { failureView } from '../../engine/regions/planning/inspection/turn-views';
import type { SiteRegion } from '../../engine/regions/planning/region/site-region';
import type { SiteSimulation } from '../../engine/regions/planning/site/site-simulation';
import type { GoalFailure, RefinementFailure } from '../../engine/regions/planning/site/views';
import { EXIT } from '../process/exit-status';
import { CommandFailure } from '../process/output';

const MOST_AGENTS_NAMED = 3;

/** The lines that follow a result: one for each goal, and under it one for each reason, with the agents that it held up. */
export function failedGoalsText(
  failed: readonly GoalFailure[],
  { clock, goals }: Pick<ProjectSettings, 'clock' | 'goals'>,
): string {
  const lines: string[] = [];
  for (const group of grouped(failed, ({ index, goal }) => `${index} ${goal}`)) {
    const [{ goal, index }] = group;
    const origin =
      index === undefined ? "a traveller's way out" : index < goals.length ? `goals[${index}]` : 'an intention';
    lines.push(`failed goal ${goal} (${origin})`);
    const byReason = grouped(group, ({ agent, reason }) => asSelf(reason, agent));
    for (const alike of byReason) {
      const names = alike.slice(0, MOST_AGENTS_NAMED).map(({ agent }) => agent);
      const more = alike.length > names.length ? ` and ${alike.length - names.length} more` : '';
      const times = alike.reduce((sum, each) => sum + each.times, 0);
      const last = alike.reduce((latest, each) => Math.max(latest, each.last), 0);
      const [{ reason, agent }] = alike;
      const when = `${times === 1 ? 'once,' : `${times} times, last`} at ${timeText(last, clock)}`;
      lines.push(`    ${names.join(', ')}${more}: ${alike.length > 1 ? asSelf(reason, agent) : reason} (${when})`);
    }
  }
  return lines.map((line) => `\n${line}`).join('');
}

/** Writes `?self` for an agent, which may be named with its site, so that agents who fail alike share a line. */
function asSelf(reason: string, agent: string): string {
  const name = agent.slice(agent.indexOf('/') + 1);
  return reason.replace(/[^\s(),]+/g, (word) => (word === name ? '?self' : word));
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** A row of a table that says how much of the past is forgotten, if any is. Counters include that time. */
export function forgottenRows(worlds: readonly SiteSimulation[]): [string, string][] {
  const until = worlds.reduce((latest, { history }) => Math.max(latest, history.past.until), 0);
  return until > 0 ? [['history forgotten up to', timeText(until, worlds[0].project.settings.clock)]] : [];
}

export function noAlibi({ message, proved }: RefinementFailure): CommandFailure {
  return new CommandFailure(message, proved ? EXIT.no : EXIT.undecided);
}

/** Ends the command where the site runs coarser than it should, for lack of an alibi. */
export function requireAlibis({ simulation }: SiteRegion): void {
  if (simulation.failure) throw noAlibi(failureView(simulation, simulation.failure));
}
