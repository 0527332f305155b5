import { callText } from '../../../pddl/model';
import type { BranchDifference, Deeds } from '../../directing-views';
import type { Change, Snapshot } from '../../views';
import { countersOf } from '../counters';
import type { Turn } from '../history';
import { stateAtTime } from '../inspection/trail';
import { actionView } from '../inspection/turn-views';
import type { PlanningWorld } from '../planning-world';

const MOST_MOMENTS = 200;
const NOTHING_DONE: Deeds = { actions: [], changes: [] };

/** How two runs of one project differ. It finds no alibis, so neither run is changed. */
export function branchDifference(first: PlanningWorld, second: PlanningWorld): BranchDifference {
  const worlds = [first, second];
  const ends = new Set(first.history.roots.map(({ end }) => end));
  const time = second.history.roots.findLast(({ end }) => ends.has(end))?.end ?? 0;
  const level = Math.min(...worlds.map((world) => finestKnown(world, time)));
  const [one, other] = worlds.map((world) => world.ground.levels[level - 1].snapshot(stateAtTime(world, level, time)));
  const counts = worlds.map((world) => countersOf(world, time));
  const moments = differingMoments(first, second);
  const partsAt = moments.at(0)?.time;
  return {
    partAt:
      partsAt === undefined
        ? undefined
        : {
            time: partsAt,
            sharedTurns: first.history.roots.filter(({ change, end }) => !change && end <= partsAt).length,
          },
    moments: moments.slice(0, MOST_MOMENTS),
    momentCount: moments.length,
    time,
    level,
    facts: changesBetween(one, other),
    counters: [...counts[0]].map(([name, count]) => ({ name, counts: [count, counts[1].get(name) ?? null] })),
  };
}

function finestKnown({ ground, history }: PlanningWorld, time: number): number {
  const isOpen = ({ start, end }: Turn): boolean => start < time || end <= time;
  return ground.levels.find(({ number }) => history.waitingAt(number).some(isOpen))?.number ?? ground.levels.length;
}

/** By the time at which they begin. */
function deedsOf({ ground, history }: PlanningWorld, until: number): Map<number, Deeds> {
  const deeds = new Map<number, Deeds>();
  for (const { start, level, actions, change } of history.roots) {
    if (start > until || (start === until && !change)) break;
    const at = deeds.get(start) ?? { actions: [], changes: [] };
    deeds.set(start, at);
    if (change) at.changes.push(change);
    else Object.assign(at, { level, actions: actions.map((action) => actionView(ground, level, action)) });
  }
  return deeds;
}

/** Within the time that both have run. */
function differingMoments(first: PlanningWorld, second: PlanningWorld): BranchDifference['moments'] {
  const until = Math.min(first.history.time, second.history.time);
  const deeds = [first, second].map((world) => deedsOf(world, until));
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

function changesBetween(one: Snapshot, other: Snapshot): Change[] {
  const [had, has] = [one, other].map(({ facts }) => new Set(facts.map(callText)));
  const [was, is] = [one, other].map(
    ({ values }) => new Map(values.map(({ fluent, value }) => [callText(fluent), value])),
  );
  return [
    ...[...had].filter((text) => !has.has(text)).map((text): Change => ({ kind: 'removed', text })),
    ...[...has].filter((text) => !had.has(text)).map((text): Change => ({ kind: 'added', text })),
    ...[...new Set([...was.keys(), ...is.keys()])]
      .filter((text) => was.get(text) !== is.get(text))
      .map((text): Change => ({ kind: 'number', text, from: was.get(text) ?? null, to: is.get(text) ?? null })),
  ];
}
