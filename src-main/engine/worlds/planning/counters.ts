import { callFromText } from '../../pddl/model';
import type { ProjectSettings } from '../../project/schema';
import type { GroundLevel } from './ground-level';
import type { GroundWorld } from './ground-world';
import type { Turn } from './history';
import type { PlanningWorld } from './planning-world';

type Counter = ProjectSettings['counters'][string];

function canCount({ level: { domain } }: GroundLevel, counter: Counter): boolean {
  if ('action' in counter) return domain.actions.some(({ name }) => name === counter.action);
  if ('fact' in counter) return domain.predicates.some(({ name }) => name === counter.fact);
  return domain.functions.some(({ name }) => name === counter.number);
}

function countIn(level: GroundLevel, { actions, before, after }: Turn, counter: Counter): number {
  if ('action' in counter) return actions.filter(({ name }) => name === counter.action).length;
  const wanted = 'fact' in counter ? counter.fact : counter.number;
  return level
    .changes(before, after)
    .filter(({ text }) => callFromText(text).name === wanted)
    .reduce((sum, change) => {
      if ('fact' in counter) return sum + Number(change.kind === 'added');
      return change.kind === 'number' ? sum + Math.max((change.to ?? 0) - (change.from ?? 0), 0) : sum;
    }, 0);
}

/** In a turn itself or, where its level has no word for the counter, in its alibi. */
function countThrough(ground: GroundWorld, turn: Turn, counter: Counter): number {
  const level = ground.levels[turn.level - 1];
  if (canCount(level, counter)) return countIn(level, turn, counter);
  return (turn.alibi?.turns ?? []).reduce((sum, finer) => sum + countThrough(ground, finer, counter), 0);
}

/** The project's counters over a run, or up to a time. One that no level of the run has a word for is `null`. */
export function countersOf(
  { ground, history, project }: PlanningWorld,
  until = history.time,
): Map<string, number | null> {
  const roots = history.roots.filter(({ end }) => end <= until);
  const finest = (turn: Turn): number => Math.max(turn.level, ...(turn.alibi?.turns.map(finest) ?? []));
  const reached = roots.reduce((most, turn) => Math.max(most, finest(turn)), 1);
  return new Map(
    Object.entries(project.settings.counters).map(([name, counter]) => {
      const isKnown = ground.levels.slice(0, reached).some((level) => canCount(level, counter));
      return [name, isKnown ? roots.reduce((sum, turn) => sum + countThrough(ground, turn, counter), 0) : null];
    }),
  );
}
