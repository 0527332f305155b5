import type { Job } from '../../../base/job';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { GroundAction, State } from '../../../task/task';
import { applied, isApplicable } from '../../../task/transition';
import { namesOf } from '../../domains/names';
import { oneAgentActions } from '../../graph/allowed-actions';
import { generateGraph } from '../../graph/generate';
import { findPatterns } from '../../graph/patterns/patterns';
import type { Base } from './draft';

const PATTERN_STATES = 1500;
const MAX_PATTERN_STEPS = 3;
const TRIES_FOR_EACH_ACTION = 40;

type Path = GroundAction[];

/** One path through each of the commonest kinds of diamond, chain and region, in the graph of one agent of each type. */
export function patternPaths({ level, project }: Base, job: Job): Path[] {
  const { task } = level;
  const graph = generateGraph(task, {
    maxStates: PATTERN_STATES,
    allowed: oneAgentActions(level, project.settings.agents),
    job,
  });
  const { groups } = findPatterns(graph, { shapes: ['diamond', 'chain', 'region'], maxInstances: 20, job });
  const isOneDeed = (path: Path): boolean =>
    path.length <= MAX_PATTERN_STEPS &&
    new Set(namesOf(path)).size > 1 &&
    new Set(path.map((action) => level.agentOf(action))).size === 1;
  const paths = groups
    .toSorted((first, second) => second.count - first.count)
    .flatMap(({ instances }) =>
      instances
        .flatMap((pattern) => pattern.paths.map((path) => path.map((index) => task.actions[index])))
        .filter(isOneDeed)
        .slice(0, 1),
    );
  return mostGeneral(paths);
}

/**
 * The short ways in which a fact of the predicate is made true and then false again: as picking up, walking and
 * putting down pass through carrying. A step between the two must be what allows the last.
 */
export function passagesThrough(level: GroundLevel, predicate: string, states: readonly State[]): Path[] {
  const { task } = level;
  const ours = (facts: readonly number[]): number[] => facts.filter((fact) => task.facts[fact].name === predicate);
  const closers = new Map<number, GroundAction[]>();
  for (const action of task.actions) {
    for (const fact of ours(action.deletes)) closers.set(fact, [...(closers.get(fact) ?? []), action]);
  }
  const tries = new Map<string, number>();
  const paths: Path[] = [];
  for (const start of states) {
    const tried = new Set<string>();
    for (const opener of level.applicable(start)) {
      const count = tries.get(opener.name) ?? 0;
      const ends = ours(opener.adds).flatMap((fact) => closers.get(fact) ?? []);
      if (ends.length === 0 || count >= TRIES_FOR_EACH_ACTION || tried.has(opener.name)) continue;
      tries.set(opener.name, count + 1);
      tried.add(opener.name);
      const opened = applied(task, start, opener);
      const direct = ends.filter((closer) => isApplicable(task, opened, closer));
      const isIdle = (path: Path): boolean => level.after(start, path).every((bits, word) => bits === start[word]);
      paths.push(...direct.map((closer) => [opener, closer]).filter((path) => !isIdle(path)));
      for (const middle of level
        .applicable(opened)
        .filter(({ adds, deletes }) => ours([...adds, ...deletes]).length === 0)) {
        const moved = applied(task, opened, middle);
        const allowed = ends.filter((closer) => !direct.includes(closer) && isApplicable(task, moved, closer));
        paths.push(...allowed.map((closer) => [opener, middle, closer]));
      }
    }
  }
  return mostGeneral(paths);
}

/** For each row of action names, the path with the most objects, whose macro covers the others as coincidences. */
function mostGeneral(paths: readonly Path[]): Path[] {
  const objects = (path: Path): number => new Set(path.flatMap(({ terms }) => terms)).size;
  const best = new Map<string, Path>();
  for (const path of paths) {
    const key = namesOf(path).join(' ');
    if (objects(path) > objects(best.get(key) ?? []) || !best.has(key)) best.set(key, path);
  }
  return [...best.values()];
}
