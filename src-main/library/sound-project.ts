import { loadProject } from '../engine/project/loading/load';
import type { Project } from '../engine/project/project';
import type { ProjectSource } from '../engine/project/source/source';
import { faultyProject } from './source';

let last: { files: ProjectSource['files']; project: Project } | undefined;

/**
 * The planning project of some files, or else an `AlibiError`. A game that opens the same files again, as for a saved
 * run or a new game, gets the same project, and with it the code and the routes that have been worked out for it.
 */
export function soundProject(source: ProjectSource): Project {
  const { files, binaries = {} } = source;
  const names = Object.keys(files);
  const isSame = (known: ProjectSource['files']): boolean =>
    Object.keys(known).length === names.length && names.every((name) => known[name] === files[name]);
  // Models are checked as they are read, so files that come with some are always read anew.
  if (last && Object.keys(binaries).length === 0 && isSame(last.files)) return last.project;
  const { project, diagnostics } = loadProject(source);
  if (!project) throw faultyProject(diagnostics);
  last = { files, project };
  return project;
}
