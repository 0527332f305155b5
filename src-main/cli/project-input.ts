import { dirname, join } from 'node:path';
import type { Diagnostic } from '../engine/pddl/diagnostic';
import { kindOf } from '../engine/project/kind';
import { loadProject } from '../engine/project/load';
import type { LoadedProject, Project } from '../engine/project/project';
import { isFolder } from '../files/folder-tree';
import { readProjectSource } from '../files/project-folder';
import { CommandFailure, printDiagnostics } from './output';

/** Loads the project at a path, with its diagnostics' files as the user would type them. */
function loadProjectAt(path: string): LoadedProject {
  const { source } = readProjectSource(path);
  const kind = kindOf(source);
  if (kind !== 'planning') {
    throw new CommandFailure(`${path} is a ${kind} world, and this command is for planning worlds; try "alibi run"`);
  }
  const { project, diagnostics } = loadProject(source);
  const folder = isFolder(path) ? path : dirname(path);
  const inFolder = (diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, file: join(folder, diagnostic.file) });
  return { project, diagnostics: diagnostics.map(inFolder) };
}

/** Prints the project's diagnostics, and ends the command if one is an error. */
export function openProject(path: string): Project {
  const { project, diagnostics } = loadProjectAt(path);
  printDiagnostics(diagnostics);
  if (!project) throw new CommandFailure('');
  return project;
}
