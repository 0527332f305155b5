import type { ProjectSettings } from '../../../../project/settings/schema';
import { readNumber } from '../../../../task/numbers';
import { holds, type State } from '../../../../task/task';
import { applyEffects } from '../../../../task/transition';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundLevel } from '../level/ground-level';
import type { GroundedHistory, GroundTurn } from './history';

type Counter = ProjectSettings['counters'][string];
type Tally = (turn: GroundTurn) => number;

/**
 * One counter, with its key in the counts and a function for each level that counts a turn. The function is `null` for
 * a level that lacks the counted action, predicate or function.
 */
interface Meter {
  key: string;
  tallies: (Tally | null)[];
}

/** Editing the counters does not ground the project again, so the cache also checks that they are unchanged. */
const meters = new WeakMap<GroundedProject, { counters: ProjectSettings['counters']; byName: Map<string, Meter> }>();

function metersOf(ground: GroundedProject): Map<string, Meter> {
  const { counters } = ground.project.settings;
  const known = meters.get(ground);
  if (known?.counters === counters) return known.byName;
  const byName = new Map<string, Meter>();
  for (const [name, counter] of Object.entries(counters))
    byName.set(name, { key: JSON.stringify(counter), tallies: ground.levels.map((level) => newTally(level, counter)) });
  meters.set(ground, { counters, byName });
  return byName;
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
  const riseOf = (state: State, number: number, old: number): number =>
    Math.max((readNumber(task, state, number) || 0) - (old || 0), 0) || 0;
  const writes = task.actions.map((action) => {
    const updated = [action, ...action.conditional].flatMap(({ updates }) => updates.map(({ index }) => index));
    const counted = updated.filter((number) => task.numbers[number].name === counter.number);
    return counted.length > 0 ? [...new Set(counted)] : undefined;
  });
  return ({ actions, before, after }) => {
    const writers = actions.filter(({ index }) => writes[index]);
    if (writers.length < 2)
      return numbers.reduce((sum, number) => sum + riseOf(after, number, readNumber(task, before, number)), 0);
    // Each action is counted separately, so that another action's decrease in the same turn cannot hide an increase.
    const state = before.slice();
    let sum = 0;
    for (const action of writers) {
      const old = (writes[action.index] ?? []).map((number) => [number, readNumber(task, state, number)]);
      applyEffects(task, state, action);
      for (const [number, value] of old) sum += riseOf(state, number, value);
    }
    return sum;
  };
}

/** Adds up a counter over some turns. For a turn whose level cannot count it, the turn's alibi is counted instead. */
function countThrough(turns: readonly GroundTurn[], tallies: Meter['tallies'], before: number): number {
  let sum = before;
  for (const turn of turns) {
    // What a traveller brings along was not produced at this site.
    if (turn.change?.site) continue;
    const tally = tallies[turn.level - 1];
    if (tally) sum += tally(turn);
    else if (turn.alibi) sum = countThrough(turn.alibi.turns, tallies, sum);
  }
  return sum;
}

export function finestLevelIn({ level, alibi }: GroundTurn): number {
  return alibi?.turns.reduce((most, finer) => Math.max(most, finestLevelIn(finer)), level) ?? level;
}

/**
 * Returns the counts after some more turns. They are keyed by what is counted, so renaming a counter keeps its count.
 */
export function countsAfter(
  ground: GroundedProject,
  counts: ReadonlyMap<string, number>,
  turns: readonly GroundTurn[],
): Map<string, number> {
  const after = new Map(counts);
  for (const { key, tallies } of metersOf(ground).values())
    after.set(key, countThrough(turns, tallies, counts.get(key) ?? 0));
  return after;
}

/**
 * Returns the project's counters from the start of the run, including forgotten time, up to `until`. A counter is
 * `null` if no level that the run has reached can count it.
 */
export function countersOf({ ground, history }: GroundedHistory, until = history.time): Map<string, number | null> {
  const roots = history.roots.filter(({ end }) => end <= until);
  const reached = roots.reduce((most, turn) => Math.max(most, finestLevelIn(turn)), history.past.finest);
  const counts = countsAfter(ground, history.past.counts, roots);
  return new Map(
    Array.from(metersOf(ground), ([name, { key, tallies }]) => [
      name,
      tallies.slice(0, reached).some(Boolean) ? (counts.get(key) ?? 0) : null,
    ]),
  );
}
