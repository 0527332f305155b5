import { agentsOf, agentsOfGoal } from '../agents';
import { creatableTypes, declarationOfLate } from '../late-objects';
import type { LateObject, Project } from '../project';
import { withProblem } from './project-problem';

/**
 * Returns a project that also has some late objects, less those whose type it lacks. Where its files declare one of
 * them too, the run's own takes that one's place.
 */
export function withLateObjects(project: Project, wanted: readonly LateObject[] = []): Project {
  const finest = project.levels[project.levels.length - 1];
  const { domain, problem } = finest;
  const types = new Set(creatableTypes(finest));
  const reserved = new Set([...domain.constants.map(({ name }) => name), ...project.life.travellers.names]);
  const lateObjects = wanted.filter(({ name, type }) => types.has(type) && !reserved.has(name));
  if (lateObjects.length === 0) return project;
  const names = new Set(lateObjects.map(({ name }) => name));
  const isOthers = ({ terms }: { terms: string[] }): boolean => !terms.some((term) => names.has(term));
  const objects = lateObjects.map((object) => declarationOfLate(finest, object));
  const marked = lateObjects.filter(({ type }, at) => objects[at].types[0] !== type);
  const enlarged = withProblem(
    { ...project, lateObjects },
    {
      ...problem,
      objects: [...problem.objects.filter(({ name }) => !names.has(name)), ...objects],
      facts: [...problem.facts.filter(isOthers), ...marked.map(({ name, type }) => ({ name: type, terms: [name] }))],
      values: problem.values.filter(({ fluent }) => isOthers(fluent)),
    },
  );
  const agents = agentsOf(enlarged);
  const goals = project.life.goals.map((goal, index) => {
    const written = project.settings.goals.at(index);
    return { ...goal, agents: written ? agentsOfGoal(enlarged.levels, agents, written.agents) : [...goal.agents] };
  });
  return { ...enlarged, life: { ...project.life, goals } };
}
