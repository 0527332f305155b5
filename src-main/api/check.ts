import { loadWorld } from '../engine/world/load-world';
import type { Diagnostic } from './error';
import { diagnosticsOf, sourceOf } from './source';
import type { ProjectFiles } from './types';

/** The errors and warnings of a project of any kind, each with its place. A project opens where none is an error. */
export function checkProject(files: ProjectFiles): Diagnostic[] {
  const source = sourceOf(files);
  return diagnosticsOf(loadWorld(source).diagnostics);
}
