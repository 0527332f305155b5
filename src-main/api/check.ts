import { loadWorld } from '../engine/world/load-world';
import type { Diagnostic } from './error';
import { diagnosticsOf, sourceOf } from './source';
import type { ProjectFiles } from './types';

/** Checks a project of any kind without running it. It can be opened unless one of these has the severity `error`. */
export function checkProject(files: ProjectFiles): Diagnostic[] {
  const source = sourceOf(files);
  return diagnosticsOf(loadWorld(source).diagnostics);
}
