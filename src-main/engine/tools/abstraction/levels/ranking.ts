import { type Job, LimitError, throwIfStopped } from '../../../base/job';
import type { Domain } from '../../../pddl/model';
import { freeVariables, literalsOf, writesOf } from '../../../pddl/walk';
import { projectProblem } from '../../../project/loading/project-problem';
import { ground } from '../../../task/grounding/ground';
import { namesOf } from '../../domains/names';
import { changingNames, readBy, writtenBy } from '../../domains/usage';
import type { Base, LevelDraft } from './draft';
import { type RemovalGroup, removalOf } from './removal';

/** A fixed condition that permits is no part of the world's structure if at most this share more runs without it. */
const EXCEPTION_SHARE = 0.25;

export interface Ranked {
  draft: LevelDraft;
  /** The predicates and functions that it is about. */
  names: string[];
}

/**
 * The groups that could go, details first. As in ABSTRIPS, a detail is what can be brought about without the
 * rest: groups are ordered by how many others lie before them in the causal graph. Among equals, what changes most
 * often in the state graph comes first, and what never changes last. `changes` counts that by name.
 */
export function rankedRemovals(base: Base, changes: ReadonlyMap<string, number>, job: Job): Ranked[] {
  const { domain, problem } = base.level.level;
  const drafted = (group: RemovalGroup): Ranked[] => {
    throwIfStopped(job);
    const draft = removalOf(base, group);
    return draft ? [{ draft, names: group.names }] : [];
  };
  const byNames = (names: string[]): Ranked[] => (names.length > 0 ? drafted({ names, types: [] }) : []);
  const [read, changing] = [readBy(domain, domain.actions), changingNames(domain)];
  const free = [...changing].filter((name) => !base.essential.has(name));
  const literals = domain.actions.flatMap(({ precondition }) => literalsOf(precondition));
  const onlyForbids = (name: string): boolean => literals.every(({ atom, negated }) => negated || atom.name !== name);
  const given = new Set(namesOf(problem.facts));
  const fixed = namesOf(domain.predicates).filter((name) => read.has(name) && given.has(name) && !changing.has(name));
  const exceptions = fixed
    .flatMap((name) => byNames([name]))
    .filter(({ draft, names }) => names.every(onlyForbids) || isException(base, draft, job))
    .map(({ draft, names }) => ({ draft: { ...draft, isSimpler: names.every(onlyForbids) }, names }));
  const needed = free.filter((name) => read.has(name));
  const groups = [...exchanged(domain, needed), ...needed.map((name) => [name])];
  const candidates = [...groups.flatMap(byNames), ...exceptions.filter(({ draft }) => draft.isSimpler)];
  const removable = new Set(candidates.flatMap(({ names }) => names));
  const depth = ({ names }: Ranked): number =>
    [...prerequisites(domain, names)].filter((name) => removable.has(name) && !names.includes(name)).length;
  const bustle = ({ names }: Ranked): number =>
    Math.max(...names.map((name) => changes.get(name) ?? (changing.has(name) ? 0 : -1)));
  const ranked = [
    ...byNames(free.filter((name) => !read.has(name))),
    ...candidates.sort((first, second) => depth(first) - depth(second) || bustle(second) - bustle(first)),
    ...removableTypes(base).flatMap((type) => drafted({ names: [], types: [type] })),
    ...exceptions.filter(({ draft }) => !draft.isSimpler),
  ];
  const texts = ranked.map(({ draft }) => JSON.stringify(draft.domain));
  return ranked.filter((_, index) => texts.indexOf(texts[index]) === index);
}

/** The causal graph's ancestors of some names: what every action that changes one of them reads, and so on. */
function prerequisites(domain: Domain, names: readonly string[]): Set<string> {
  const found = new Set(names);
  for (const name of found) {
    const reads = domain.actions
      .filter(({ effect }) => writtenBy(effect).includes(name))
      .map((action) => readBy(domain, [action]));
    for (const other of reads[0] ?? []) if (reads.every((each) => each.has(other))) found.add(other);
  }
  return found;
}

/** Sets of predicates that are values of one thing: an action gives up one for another, as `empty` for `full`. */
function exchanged({ actions }: Domain, among: readonly string[]): string[][] {
  let groups: string[][] = [];
  for (const { adds, deletes } of actions.map(({ effect }) => writesOf(effect))) {
    const [gained, lost] = [adds, deletes].map((calls) => namesOf(calls).filter((name) => among.includes(name)));
    const swapped = among.filter((name) => gained.includes(name) !== lost.includes(name));
    if (!swapped.some((name) => gained.includes(name)) || !swapped.some((name) => lost.includes(name))) continue;
    const meeting = groups.filter((group) => group.some((name) => swapped.includes(name)));
    groups = [...groups.filter((group) => !meeting.includes(group)), [...new Set([...meeting.flat(), ...swapped])]];
  }
  return groups;
}

function isException({ level }: Base, { domain }: LevelDraft, job: Job): boolean {
  const count = level.task.actions.length;
  const unconditioned = ({ actions }: Domain): number =>
    actions.flatMap(({ parameters, precondition }) =>
      parameters.filter(({ name }) => !freeVariables(precondition).includes(name)),
    ).length;
  if (unconditioned(domain) > unconditioned(level.level.domain)) return false;
  try {
    const problem = projectProblem(level.level, { ...level.level, domain, projection: undefined });
    const { length } = ground(domain, problem, { job, maxSize: 1000 + 20 * count }).actions;
    return length > count && length <= count * (1 + EXCEPTION_SHARE);
  } catch (error) {
    if (error instanceof LimitError && error.limit === 'size') return false;
    throw error;
  }
}

/** Lists the types that have objects, none of which acts or is named by the goal. */
function removableTypes({ level, essential }: Base): string[] {
  return namesOf(level.level.domain.types).filter((type) => {
    const objects = level.hierarchy.namesOfType(level.objects, [type]);
    return objects.length > 0 && !objects.some((name) => level.agents.includes(name) || essential.has(name));
  });
}
