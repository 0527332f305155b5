import { loadProject } from '../engine/project/loading/load';
import type { Project } from '../engine/project/project';
import type { ProjectSource } from '../engine/project/source/source';
import type { Scenario } from '../engine/regions/map/simulation';
import { loadScenario, requireRoomFor } from '../engine/regions/map-kinds/load';
import { readProjectSource } from '../files/project-folder';
import { freeHeapBytes } from '../workers/runtime/memory';
import { CommandFailure, printDiagnostics, printNote } from './output';
import { asTyped } from './project-input';

export type World = { source: ProjectSource } & (
  | { project: Project; scenario?: undefined }
  | { project?: undefined; scenario: Scenario }
);

/** Opens a project of any kind, prints its diagnostics, and ends the command if one is an error. */
export function openWorld(path: string): World {
  const { source } = readProjectSource(path);
  requireRoomFor(source, freeHeapBytes());
  const loaded = loadScenario(source) ?? loadProject(source);
  printDiagnostics(asTyped(path, loaded.diagnostics));
  if ('scenario' in loaded && loaded.scenario) return { source, scenario: loaded.scenario };
  if ('project' in loaded && loaded.project) return { source, project: loaded.project };
  throw new CommandFailure('');
}

export function noteMissingPath({ project, scenario }: World): void {
  if ((project ?? scenario).settings.observer.path.length > 0) return;
  printNote('alibi: warning: the project has no "observer.path", so nobody watches an adaptive run');
}
