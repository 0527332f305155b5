import { settingsText } from '../../engine/project/loading/load';
import type { ProjectSource } from '../../engine/project/source/source';
import type { WorldDefinition } from '../../engine/regions/definition';
import { requireRoomFor } from '../../engine/regions/map-kinds/load';
import { loadWorld } from '../../engine/world/load-world';
import { readProjectSource } from '../../files/project-folder';
import { freeHeapBytes } from '../../workers/runtime/memory';
import { CommandFailure, printDiagnostics, printNote } from '../process/output';
import { asTyped, noteProposedAgents } from './project-input';

/** Opens a project of any kind, prints its diagnostics, and ends the command if one is an error. */
export function openDefinition(path: string): { source: ProjectSource; definition: WorldDefinition } {
  const { source } = readProjectSource(path);
  requireRoomFor(source, freeHeapBytes());
  const { definition, diagnostics } = loadWorld(source);
  printDiagnostics(asTyped(path, diagnostics));
  if (!definition) throw new CommandFailure('');
  if (source.bare) noteProposedAgents(JSON.parse(settingsText(source)).agents ?? []);
  return { source, definition };
}

export function noteMissingPath({ path }: WorldDefinition): void {
  if (path.isEmpty) printNote('alibi: warning: the project has no "observer.path", so nobody watches an adaptive run');
}
