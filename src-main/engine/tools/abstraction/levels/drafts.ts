import type { Job } from '../../../base/job';
import { Random } from '../../../base/random';
import { type Condition, callFromText } from '../../../pddl/model';
import { readsOf } from '../../../pddl/walk';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { State } from '../../../task/task';
import { namesIn, quantifiedIn, throughRules } from '../../domains/usage';
import { randomWalk } from '../sampling/random-walk';
import type { Base, LevelDraft } from './draft';
import { MacroLevels } from './macro-levels';
import { findMaps } from './maps';
import { rankedRemovals } from './ranking';
import { regionsOf } from './regions';

const WALKS = 12;
const WALK_LENGTH = 80;

/** Every level that might go above the world's coarsest, those that give up the least first. */
export function* draftsAbove(
  { project, levels: [level] }: GroundedProject,
  pins: readonly string[],
  job: Job,
): Generator<LevelDraft, undefined> {
  const { domain } = level.level;
  const pinned = throughRules(domain, pins);
  const base: Base = {
    project,
    level,
    pinned,
    essential: throughRules(domain, [...pinned, ...project.levels.flatMap(({ problem }) => wordsOf(problem.goal))]),
  };
  const walks = Array.from({ length: WALKS }, (_, seed) => [
    level.task.initial,
    ...Array.from(randomWalk(level, new Random(seed), WALK_LENGTH), ({ state }) => state),
  ]);
  let maps = findMaps(level);
  for (const { draft, names } of rankedRemovals(base, changesByName(level, walks), job)) {
    // Knowing a region gives up less than knowing no place at all.
    for (const map of maps.filter(({ predicate }) => names.includes(predicate))) yield* optional(regionsOf(base, map));
    maps = maps.filter(({ predicate }) => !names.includes(predicate));
    yield draft;
  }
  yield* new MacroLevels(base, new Random(0).shuffled(walks.flat()), job).drafts();
  for (const map of maps) yield* optional(regionsOf(base, map));
}

function optional(draft: LevelDraft | undefined): LevelDraft[] {
  return draft ? [draft] : [];
}

/** Its predicates, functions, objects and types. */
function wordsOf(goal: Condition): string[] {
  const { facts, numbers } = readsOf(goal);
  return [
    ...namesIn(goal),
    ...[...facts, ...numbers].flatMap(({ terms }) => terms),
    ...quantifiedIn(goal).flatMap(({ types }) => types),
  ];
}

/** How many steps of the walks changed each predicate and function. */
function changesByName(level: GroundLevel, walks: State[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const walk of walks) {
    for (let step = 1; step < walk.length; step++) {
      const names = new Set(level.changes(walk[step - 1], walk[step]).map(({ text }) => callFromText(text).name));
      for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return counts;
}
