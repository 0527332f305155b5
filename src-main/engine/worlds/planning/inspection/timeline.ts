import type { TimelineQuery, TimelineView, Track } from '../../realm-views';
import type { PlanningWorld } from '../planning-world';
import { lanesOf } from './lanes';
import { indexAtTime } from './seeking';
import { type Cut, laneNames, turnView } from './turn-views';

/** A site of which only the heading shows is a strip of its levels, which needs few turns. */
const TURNS_IN_A_HEADING = 120;

/** `sites` has a single one without a name where the run is of one site. */
export function timelineView(
  sites: readonly { name?: string; world: PlanningWorld }[],
  chosen: number,
  query: TimelineQuery,
): TimelineView {
  const { lanes: wanted, agents, scale, limit } = query;
  if (!wanted) return trackOf(sites[chosen].world, query, { agents: agents && new Set(agents), scale });
  const groups = sites.map(({ name, world }) => ({ site: name, level: world.level, agents: laneNames(world.ground) }));
  const lanes = lanesOf(groups, sites[chosen].name, wanted);
  const agentsAt = (site?: string): Set<string> =>
    new Set(lanes.rows.flatMap((row) => (row.site === site && row.agent !== undefined ? [row.agent] : [])));
  const shown = new Set(lanes.rows.map(({ site }) => site));
  const tracks = sites.flatMap(({ name: site, world }, index) => {
    if (site === undefined || index === chosen || !shown.has(site)) return [];
    const own = agentsAt(site);
    const most = own.size > 0 ? limit : Math.min(limit, TURNS_IN_A_HEADING);
    return [{ site, ...trackOf(world, { ...query, limit: most }, { agents: own, scale: own.size > 0 ? scale : 0 }) }];
  });
  const track = trackOf(sites[chosen].world, query, { agents: agentsAt(sites[chosen].name), scale });
  return { ...track, lanes: { ...lanes, tracks } };
}

/** In a sample each turn stands for those left out after it, and lasts as long as they do. */
function trackOf(world: PlanningWorld, { from, to, limit }: TimelineQuery, cut: Cut): Track {
  const { roots, past } = world.history;
  const forgottenUntil = past.until > 0 ? past.until : undefined;
  let first = indexAtTime(roots, from);
  while (first > 0 && roots[first - 1].start >= from) first--;
  const count = Math.min(indexAtTime(roots, to) + 1, roots.length) - first;
  if (count <= limit)
    return {
      turns: roots.slice(first, first + count).map((turn) => turnView(world, turn, cut)),
      isSample: false,
      forgottenUntil,
    };
  const startOf = (index: number): number => first + Math.floor((index * count) / limit);
  const turns = Array.from({ length: limit }, (_, index) => {
    const stretch = roots.slice(startOf(index), startOf(index + 1));
    const turn = stretch.find(({ change }) => !change) ?? stretch[0];
    const span = { start: stretch[0].start, end: stretch[stretch.length - 1].end };
    return { ...turnView(world, turn, { ...cut, scale: 0 }), ...span };
  });
  return { turns, isSample: true, forgottenUntil };
}
