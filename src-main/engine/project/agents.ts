import { TypeHierarchy } from '../pddl/type-hierarchy';
import type { Project } from './project';

/** The objects that act, at any level: those of the project's `agents`, and those that an action names as its agent. */
export function agentsOf({ levels, settings }: Pick<Project, 'levels' | 'settings'>): Set<string> {
  const agents = new Set<string>();
  for (const { domain, problem } of levels) {
    const hierarchy = new TypeHierarchy(domain);
    const declaredTypes = domain.actions.flatMap(({ parameters, agents: declared }) =>
      parameters.filter(({ name }) => declared.includes(name)).flatMap(({ types }) => types),
    );
    const types = [...new Set([...settings.agents, ...declaredTypes])];
    for (const name of hierarchy.namesOfType([...domain.constants, ...problem.objects], types)) agents.add(name);
    for (const { name, terms } of problem.facts) {
      if (terms.length === 1 && settings.agents.includes(name) && !hierarchy.declares(name)) agents.add(terms[0]);
    }
  }
  return agents;
}
