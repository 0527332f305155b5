import { loadProject } from '../engine/project/loading/load';
import { loadScenario } from '../engine/regions/map-kinds/load';
import type { Diagnostic } from './error';
import { diagnosticsOf, sourceOf } from './source';
import type { ProjectFiles } from './types';

/** The errors and warnings of a project of any kind. */
export function checkProject(files: ProjectFiles): Diagnostic[] {
  const source = sourceOf(files);
  return diagnosticsOf((loadScenario(source) ?? loadProject(source)).diagnostics);
}
