import { matcherOf } from '../../regions/planning/inspection/state-views';
import type { Lane, LaneQuery } from './timeline-views';

export interface LaneGroup {
  /** Absent in a world of one site. */
  site?: string;
  level: number;
  agents: readonly string[];
}

/** A filter opens the sites in which it finds agents, unless it is their name that it finds, and leaves out the rest. */
export function lanesOf(
  groups: readonly LaneGroup[],
  chosen: string | undefined,
  { first, count, filter, areAllOpen, opened, find }: LaneQuery,
): { first: number; rows: Lane[]; total: number; found: number } {
  const matches = matcherOf(filter);
  const choices = new Map(opened);
  const rows: Lane[] = [];
  let [total, found] = [0, -1];
  for (const { site, level, agents: all } of groups) {
    const prefix = site === undefined ? '' : `${site.toLowerCase()}/`;
    const isWhole = matches(prefix);
    const agents = isWhole ? all : all.filter((agent) => matches(prefix + agent));
    if (!isWhole && agents.length === 0) continue;
    const isOpen = site === undefined || (choices.get(site) ?? (areAllOpen || site === chosen || !isWhole));
    if (site !== undefined) {
      if (site === chosen && find === undefined) found = total;
      if (total >= first && total < first + count) rows.push({ site, isOpen, agents: agents.length, level });
      total++;
    }
    if (!isOpen) continue;
    if (site === chosen && find !== undefined && agents.includes(find)) found = total + agents.indexOf(find);
    for (const agent of agents.slice(Math.max(0, first - total), Math.max(0, first + count - total)))
      rows.push({ site, agent });
    total += agents.length;
  }
  return { first, rows, total, found };
}
