import type { ProjectSettings } from '../../project/schema';
import { readNumber } from '../../task/numbers';
import { holds } from '../../task/task';
import type { GroundLevel } from './ground-level';
import type { GroundWorld } from './ground-world';
import type { Turn } from './history';
import type { PlanningWorld } from './planning-world';

type Counter = ProjectSettings['counters'][string];
type Tally = (turn: Turn) => number;

const tallies = new WeakMap<Counter, WeakMap<GroundLevel, Tally | null>>();

/** `null` where the level has no word for the counter. */
function tallyAt(level: GroundLevel, counter: Counter): Tally | null {
  const known = tallies.get(counter) ?? new WeakMap<GroundLevel, Tally | null>();
  if (!known.has(level)) tallies.set(counter, known.set(level, newTally(level, counter)));
  return known.get(level) ?? null;
}

function newTally({ task, level: { domain } }: GroundLevel, counter: Counter): Tally | null {
  const places = (calls: readonly { name: string }[], wanted: string): number[] =>
    [...calls.keys()].filter((index) => calls[index].name === wanted);
  if ('action' in counter) {
    if (places(domain.actions, counter.action).length === 0) return null;
    const isCounted = Uint8Array.from(task.actions, ({ name }) => Number(name === counter.action));
    return ({ actions }) => actions.reduce((sum, { index }) => sum + isCounted[index], 0);
  }
  if ('fact' in counter) {
    if (places(domain.predicates, counter.fact).length === 0) return null;
    const facts = places(task.facts, counter.fact);
    return ({ before, after }) =>
      facts.reduce((sum, fact) => sum + Number(holds(after, fact) && !holds(before, fact)), 0);
  }
  if (places(domain.functions, counter.number).length === 0) return null;
  const numbers = places(task.numbers, counter.number);
  return ({ before, after }) =>
    numbers.reduce(
      (sum, number) =>
        sum + (Math.max((readNumber(task, after, number) || 0) - (readNumber(task, before, number) || 0), 0) || 0),
      0,
    );
}

/** In turns themselves or, where their level has no word for the counter, in their alibis. */
function countThrough(ground: GroundWorld, turns: readonly Turn[], counter: Counter, before = 0): number {
  const byLevel = ground.levels.map((level) => tallyAt(level, counter));
  const add = (sum: number, turn: Turn): number => {
    // What a traveller brings was not made here.
    if (turn.change?.site) return sum;
    const tally = byLevel[turn.level - 1];
    return tally ? sum + tally(turn) : (turn.alibi?.turns.reduce(add, sum) ?? sum);
  };
  return turns.reduce(add, before);
}

export function finestLevelIn({ level, alibi }: Turn): number {
  return alibi?.turns.reduce((most, finer) => Math.max(most, finestLevelIn(finer)), level) ?? level;
}

/** What the project's counters stand at after some more turns. Each goes by what it counts, not by its name. */
export function countsAfter(
  ground: GroundWorld,
  counts: ReadonlyMap<string, number>,
  turns: readonly Turn[],
): Map<string, number> {
  const after = new Map(counts);
  for (const counter of Object.values(ground.project.settings.counters)) {
    const key = JSON.stringify(counter);
    after.set(key, countThrough(ground, turns, counter, counts.get(key)));
  }
  return after;
}

/**
 * The project's counters over a run, forgotten time included, or up to a time within the horizon. One that no level of
 * the run has a word for is `null`.
 */
export function countersOf(
  { ground, history, project }: PlanningWorld,
  until = history.time,
): Map<string, number | null> {
  const roots = history.roots.filter(({ end }) => end <= until);
  const reached = roots.reduce((most, turn) => Math.max(most, finestLevelIn(turn)), history.past.finest);
  const counts = countsAfter(ground, history.past.counts, roots);
  return new Map(
    Object.entries(project.settings.counters).map(([name, counter]) => {
      const isKnown = ground.levels.slice(0, reached).some((level) => tallyAt(level, counter));
      return [name, isKnown ? (counts.get(JSON.stringify(counter)) ?? 0) : null];
    }),
  );
}
