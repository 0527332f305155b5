import { dirname, join } from 'node:path';
import type { Diagnostic } from '../../engine/pddl/diagnostic';
import type { Project } from '../../engine/project/project';
import { kindOf } from '../../engine/project/source/source';
import { loadWithMaps } from '../../engine/regions/planning/maps/world-maps';
import { isFolder } from '../../files/folder-tree';
import { readProjectSource } from '../../files/project-folder';
import { CommandFailure, printDiagnostics, printNote } from '../process/output';

/** Names the diagnostics' files as the user who gave the project's `path` would type them. */
export function asTyped(path: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const folder = isFolder(path) ? path : dirname(path);
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: join(folder, diagnostic.file) }));
}

/** Tells the user which kinds of object were taken to act in a bare domain. */
export function noteProposedAgents(agents: readonly string[]): void {
  if (agents.length > 0) printNote(`proposed agents: ${agents.join(', ')}; "agents" in an alibi.json chooses others`);
}

/** Opens a planning project, prints its diagnostics, and ends the command if one is an error. */
export function openProject(path: string): Project {
  const { source } = readProjectSource(path);
  const kind = kindOf(source);
  if (kind !== 'planning') {
    throw new CommandFailure(`${path} is a ${kind} world, and this command is for planning worlds; try "alibi run"`);
  }
  const { project, diagnostics } = loadWithMaps(source);
  printDiagnostics(asTyped(path, diagnostics));
  if (!project) throw new CommandFailure('');
  if (source.bare) noteProposedAgents(project.settings.agents);
  return project;
}
