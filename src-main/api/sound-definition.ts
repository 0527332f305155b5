import type { Project } from '../engine/project/project';
import type { ProjectSource } from '../engine/project/source/source';
import type { WorldDefinition } from '../engine/regions/definition';
import { PlanningDefinition } from '../engine/regions/planning/region/planning-definition';
import { loadWorld } from '../engine/world/load-world';
import { faultyProject } from './source';

let last: { files: ProjectSource['files']; project: Project } | undefined;

/**
 * The world that some files define, or else an `AlibiError`. A game that opens the same planning project again, as for
 * a saved run or a new game, gets the code and the routes that have been worked out for it.
 */
export function soundDefinition(source: ProjectSource): WorldDefinition {
  const { files, binaries = {} } = source;
  const names = Object.keys(files);
  const isSame = (known: ProjectSource['files']): boolean =>
    Object.keys(known).length === names.length && names.every((name) => known[name] === files[name]);
  // Models are checked as they are read, so files that come with some are always read anew.
  if (last && Object.keys(binaries).length === 0 && isSame(last.files)) return new PlanningDefinition(last.project);
  const { definition, diagnostics } = loadWorld(source);
  if (!definition) throw faultyProject(diagnostics);
  if (definition instanceof PlanningDefinition) last = { files, project: definition.project };
  return definition;
}
