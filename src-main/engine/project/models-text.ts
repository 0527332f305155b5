import type { Project } from './project';

const texts = new WeakMap<Project, string>();

/** The domains, projections and problems of all sites as one text, which is the same for projects that have the same. */
export function modelsText(project: Project): string {
  const problems = new Set(project.geography.sites.map((site) => site.project));
  // An errand level has the problem of the finest.
  const modelsOf = ({ levels }: Project): object =>
    levels.map(({ observability, problem, ...level }) => [level, level.errands ? undefined : problem]);
  const text = texts.get(project) ?? JSON.stringify(Array.from(problems, modelsOf));
  texts.set(project, text);
  return text;
}
