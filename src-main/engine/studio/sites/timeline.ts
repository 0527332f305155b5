import { laneNames, type TurnViewLimits, turnView } from '../../regions/planning/inspection/turn-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { type SiteTurn, turnAtTime } from '../../regions/planning/site/site-turn';
import type { TurnView } from '../../regions/planning/site/views';
import { lanesOf } from './lanes';
import type { TimelineQuery, TimelineView, Track } from './timeline-views';
import { walksOf } from './walks';

/** A site of which only the heading shows is a strip of its levels, which needs few turns. */
const TURNS_IN_A_HEADING = 120;

/** `sites` has a single one without a name where the run is of one site. */
export function timelineView(
  sites: readonly { name?: string; simulation: SiteSimulation }[],
  chosen: number,
  query: TimelineQuery,
): TimelineView {
  const { lanes: wanted, agents, scale, limit } = query;
  if (!wanted) return trackOf(sites[chosen].simulation, query, { agents: agents && new Set(agents), scale });
  const groups = sites.map(({ name, simulation }) => ({
    site: name,
    level: simulation.level,
    agents: laneNames(simulation),
  }));
  const lanes = lanesOf(groups, sites[chosen].name, wanted);
  const agentsAt = (site?: string): Set<string> =>
    new Set(lanes.rows.flatMap((row) => (row.site === site && row.agent !== undefined ? [row.agent] : [])));
  const shown = new Set(lanes.rows.map(({ site }) => site));
  const tracks = sites.flatMap(({ name: site, simulation }, index) => {
    if (site === undefined || index === chosen || !shown.has(site)) return [];
    const own = agentsAt(site);
    const most = own.size > 0 ? limit : Math.min(limit, TURNS_IN_A_HEADING);
    return [
      { site, ...trackOf(simulation, { ...query, limit: most }, { agents: own, scale: own.size > 0 ? scale : 0 }) },
    ];
  });
  const track = trackOf(sites[chosen].simulation, query, { agents: agentsAt(sites[chosen].name), scale });
  return { ...track, lanes: { ...lanes, tracks } };
}

function trackOf(simulation: SiteSimulation, { from, to, limit }: TimelineQuery, cut: TurnViewLimits): Track {
  const { history } = simulation;
  const forgottenUntil = history.past.until > 0 ? history.past.until : undefined;
  const focus = simulation.focus
    ?.periods()
    .filter(({ agent, start, end }) => start <= to && end >= from && cut.agents?.has(agent));
  const walks = cut.agents && walksOf(simulation, cut.agents, from, to);
  const turns: SiteTurn[] = [];
  for (const turn of history.between(from, Number.POSITIVE_INFINITY)) {
    if ((turn.end === from && turn.start < from) || turn.change?.since !== undefined) continue;
    if (turns.push(turn) > limit) {
      const end = turnAtTime(history, to)?.end ?? history.time;
      return {
        turns: sampleOf(simulation, turns[0].start, end, limit, cut),
        isSample: true,
        forgottenUntil,
        focus,
        walks,
      };
    }
    if (turn.end > to) break;
  }
  return { turns: turns.map((turn) => turnView(simulation, turn, cut)), isSample: false, forgottenUntil, focus, walks };
}

/** The turns under way at evenly spaced times. Each stands for those left out after it, and lasts as long as they do. */
function sampleOf(
  simulation: SiteSimulation,
  from: number,
  to: number,
  limit: number,
  cut: TurnViewLimits,
): TurnView[] {
  const sample: TurnView[] = [];
  for (let index = 0; index < limit; index++) {
    const turn = turnAtTime(simulation.history, from + (index * (to - from)) / limit);
    const last = sample.at(-1);
    if (!turn || turn.id === last?.id) continue;
    if (last) last.end = turn.start;
    sample.push({ ...turnView(simulation, turn, { ...cut, scale: 0 }), end: to });
  }
  return sample;
}
