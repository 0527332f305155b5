import { actionView } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { changesBetween, factsByText } from '../../regions/planning/site/site-state';
import { entriesOf, type SiteTurn, turnsOfStretch } from '../../regions/planning/site/site-turn';
import type { BranchDifference, Deeds } from './views';

const MOST_MOMENTS = 200;
const NOTHING_DONE: Deeds = { actions: [], changes: [] };

/** How two runs of one project differ. It finds no alibis, so neither run is changed. */
export function branchDifference(first: SiteSimulation, second: SiteSimulation): BranchDifference {
  const sites = [first, second];
  const ends = new Set(entriesOf(first.history).map(({ end }) => end));
  const time = entriesOf(second.history).findLast(({ end }) => ends.has(end))?.end ?? 0;
  const level = Math.min(...sites.map((site) => finestKnown(site, time)));
  const [one, other] = sites.map((site) => factsAt(site, level, time));
  const counts = sites.map((site) => site.counters(time));
  const moments = differingMoments(first, second);
  const partsAt = moments.at(0)?.time;
  return {
    partAt:
      partsAt === undefined
        ? undefined
        : {
            time: partsAt,
            sharedTurns: entriesOf(first.history).filter(({ change, end }) => !change && end <= partsAt).length,
          },
    moments: moments.slice(0, MOST_MOMENTS),
    momentCount: moments.length,
    time,
    level,
    facts: changesBetween(one, other),
    counters: [...counts[0]].map(([name, count]) => ({ name, counts: [count, counts[1].get(name) ?? null] })),
  };
}

function finestKnown(site: SiteSimulation, time: number): number {
  const { levels } = site.project;
  const isOpen = (turn: SiteTurn | undefined): boolean => turn !== undefined && (turn.start < time || turn.end <= time);
  return levels.find(({ number }) => isOpen(site.firstUnexplained(number)))?.number ?? levels.length;
}

function factsAt(site: SiteSimulation, level: number, time: number): Map<string, number | true> {
  const { latest } = turnsOfStretch(site.history, level, time, time);
  return factsByText(site.stateAtTime(time, level, latest).snapshot());
}

/** By the time at which they begin. */
function deedsOf(site: SiteSimulation, until: number): Map<number, Deeds> {
  const deeds = new Map<number, Deeds>();
  for (const { start, level, actions, change } of site.history.between(0, until)) {
    if (start > until || (start === until && !change)) break;
    const at = deeds.get(start) ?? { actions: [], changes: [] };
    deeds.set(start, at);
    if (change) at.changes.push(change);
    else Object.assign(at, { level, actions: actions.map((action) => actionView(site, level, action)) });
  }
  return deeds;
}

/** Within the time that both have run. */
function differingMoments(first: SiteSimulation, second: SiteSimulation): BranchDifference['moments'] {
  const until = Math.min(first.history.time, second.history.time);
  const deeds = [first, second].map((site) => deedsOf(site, until));
  const times = [...new Set(deeds.flatMap((each) => [...each.keys()]))].sort((early, late) => early - late);
  return times.flatMap((time) => {
    const [one, other] = deeds.map((each) => each.get(time) ?? NOTHING_DONE);
    const sides: [Deeds, Deeds] = [without(one, other), without(other, one)];
    const differs =
      one.level !== other.level || sides.some(({ actions, changes }) => actions.length + changes.length > 0);
    return differs ? [{ time, sides }] : [];
  });
}

function without({ level, actions, changes }: Deeds, other: Deeds): Deeds {
  const keyOf = (change: Deeds['changes'][number]): string => JSON.stringify(change, Object.keys(change).sort());
  const shared = new Set([...other.actions.map(({ text }) => text), ...other.changes.map(keyOf)]);
  return {
    level,
    actions: actions.filter(({ text }) => !shared.has(text)),
    changes: changes.filter((change) => !shared.has(keyOf(change))),
  };
}
