import { dirname, join } from 'node:path';
import { loadProject } from '../engine/project/load';
import type { Project } from '../engine/project/project';
import type { ProjectSource } from '../engine/project/source';
import { loadScenario } from '../engine/worlds/spatial/load';
import type { Scenario } from '../engine/worlds/spatial/simulation';
import { isFolder } from '../files/folder-tree';
import { readProjectSource } from '../files/project-folder';
import { CommandFailure, printDiagnostics, printNote } from './output';

export type World = { source: ProjectSource } & (
  | { project: Project; scenario?: undefined }
  | { project?: undefined; scenario: Scenario }
);

/** Opens a project of any kind, prints its diagnostics, and ends the command if one is an error. */
export function openWorld(path: string): World {
  const { source } = readProjectSource(path);
  const loaded = loadScenario(source) ?? loadProject(source);
  const folder = isFolder(path) ? path : dirname(path);
  printDiagnostics(loaded.diagnostics.map((each) => ({ ...each, file: join(folder, each.file) })));
  if ('scenario' in loaded && loaded.scenario) return { source, scenario: loaded.scenario };
  if ('project' in loaded && loaded.project) return { source, project: loaded.project };
  throw new CommandFailure('');
}

export function noteMissingPath({ project, scenario }: World): void {
  if ((project ?? scenario).settings.observer.path.length > 0) return;
  printNote('alibi: warning: the project has no "observer.path", so nobody watches an adaptive run');
}
