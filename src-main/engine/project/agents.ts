import { TypeHierarchy } from '../pddl/type-hierarchy';
import type { Level, Project } from './project';

/** Lists the objects of some types. If the level has no type of a name, the unary predicate of that name is used. */
export function objectsOfKinds({ domain, problem }: Level, kinds: readonly string[]): string[] {
  const hierarchy = new TypeHierarchy(domain);
  const marks = kinds.filter((kind) => !hierarchy.declares(kind));
  const marked =
    marks.length > 0 ? problem.facts.filter(({ name, terms }) => terms.length === 1 && marks.includes(name)) : [];
  return hierarchy.namesOfType(domain.constants, kinds).concat(
    hierarchy.namesOfType(problem.objects, kinds),
    marked.map(({ terms }) => terms[0]),
  );
}

/**
 * Returns the objects that act at any level: those of the project's `agents`, those that an action names as its
 * agent, and those that intend something.
 */
export function agentsOf({ levels, settings }: Pick<Project, 'levels' | 'settings'>): Set<string> {
  return new Set(
    levels.flatMap((level) => {
      const intending = (level.problem.intentions ?? []).map(({ agent }) => agent);
      return [...objectsOfKinds(level, agentKinds(level.domain, settings.agents)), ...intending];
    }),
  );
}

/** Lists those among all `agents` that a goal is for. `written` is the name of an agent or of a type. */
export function agentsOfGoal(levels: readonly Level[], agents: ReadonlySet<string>, written: string): string[] {
  const named = [written, ...levels.flatMap((level) => objectsOfKinds(level, [written]))];
  return [...new Set(named)].filter((name) => agents.has(name));
}

/** Whether the objects of a type are agents. It may have none until a run creates one. */
export function isTypeOfAgent({ levels, settings }: Pick<Project, 'levels' | 'settings'>, type: string): boolean {
  return levels.some(({ domain }) => new TypeHierarchy(domain).fits([type], agentKinds(domain, settings.agents)));
}

function agentKinds({ actions }: Level['domain'], listed: readonly string[]): string[] {
  const declared = actions.flatMap(({ parameters, agents }) =>
    parameters.filter(({ name }) => agents.includes(name)).flatMap(({ types }) => types),
  );
  return [...new Set([...listed, ...declared])];
}
