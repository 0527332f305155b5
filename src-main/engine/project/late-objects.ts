/**
 * A run can create objects that the project's files do not declare. Its site then runs on a project of its own, in which
 * they are declared and absent at the start, as the members of a pool are. Building on such a project is slow, so it
 * may also hold *spare* objects, which have no name yet. Naming one is quick.
 */

import { ROOT_TYPE, type TypedName } from '../pddl/model';
import { objectIndex } from '../pddl/object-index';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import type { LateObject, Level, Project } from './project';
import { vocabularyOf } from './vocabulary';

/** No user can write a name that begins like this. */
const SPARE = ':spare:';

export function isSpare(name: string): boolean {
  return name.startsWith(SPARE);
}

export function namesSpare(text: string): boolean {
  return text.includes(SPARE);
}

/** Lists `count` more spare objects of a type after some late objects. */
export function withSpares(objects: readonly LateObject[], type: string, count: number): LateObject[] {
  const taken = objects.reduce((most, { name }) => (isSpare(name) ? Math.max(most, numberOfSpare(name) + 1) : most), 0);
  return [...objects, ...Array.from({ length: count }, (_, at) => ({ name: `${SPARE}${taken + at}`, type }))];
}

/** The objects that the run has created, oldest first. */
export function createdIn({ lateObjects = [] }: Project): LateObject[] {
  const orderOf = ({ birth }: LateObject): number => birth?.order ?? 0;
  return lateObjects.filter(({ birth }) => birth).sort((first, second) => orderOf(first) - orderOf(second));
}

/** Lists the types of which objects can be created. In a domain without types, basic unary predicates stand for them. */
export function creatableTypes({ domain }: Level): string[] {
  if (domain.types.length > 0) return domain.types.map(({ name }) => name);
  const marks = domain.predicates.filter(
    ({ name, parameters }) => parameters.length === 1 && !domain.rules.some((rule) => rule.name === name),
  );
  return [...marks.map(({ name }) => name), ROOT_TYPE];
}

export function declarationOfLate({ domain }: Level, { name, type }: LateObject): TypedName {
  return { name, types: [new TypeHierarchy(domain).declares(type) ? type : ROOT_TYPE] };
}

/**
 * Puts an object in the place of a late one of the same type. This changes the project, so it must come from
 * `withLateObjects`, belong to one run, and have one problem for all its levels.
 */
export function renameLateObject(project: Project, from: string, to: LateObject): void {
  const { levels, life } = project;
  const { problem } = levels[levels.length - 1];
  const index = objectIndex(problem.objects);
  const declared = index.get(from);
  if (!declared) throw new Error(`the project has no object ${from}`);
  declared.name = to.name;
  index.set(to.name, declared).delete(from);
  if (declared.types[0] !== to.type) {
    const mark = problem.facts.findLast(({ terms }) => terms[0] === from);
    if (mark) mark.terms[0] = to.name;
  }
  for (const { agents } of life.goals) {
    const at = agents.lastIndexOf(from);
    if (at >= 0) agents[at] = to.name;
  }
  for (const level of levels) vocabularyOf(level).rename(from, to.name);
  replaceLateObject(project, from, to);
}

/** Changes only the project's record of a late object. */
export function replaceLateObject(project: Project, name: string, by: LateObject): void {
  project.lateObjects = project.lateObjects?.map((object) => (object.name === name ? by : object));
}

/** Stands for a project as it now is. What is cached by it is worked out again once an object has been named. */
export function cacheKeyOf(project: Project): object {
  const { lateObjects } = project;
  if (!lateObjects) return project;
  const known = keys.get(project);
  const key = known?.lateObjects === lateObjects ? known : { lateObjects };
  keys.set(project, key);
  return key;
}

const keys = new WeakMap<Project, { lateObjects: readonly LateObject[] }>();

function numberOfSpare(name: string): number {
  return Number(name.slice(SPARE.length)) || 0;
}
