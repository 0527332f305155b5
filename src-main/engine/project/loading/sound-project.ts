import { diagnosticText } from '../../pddl/diagnostic';
import type { Project } from '../project';
import type { ProjectSource } from '../source/source';
import { loadProject } from './load';

/** Throws the first error of a project that has one. */
export function soundProject(source: ProjectSource): Project {
  const { project, diagnostics } = loadProject(source);
  if (project) return project;
  throw new Error(diagnostics.filter(({ severity }) => severity === 'error').map(diagnosticText)[0]);
}
