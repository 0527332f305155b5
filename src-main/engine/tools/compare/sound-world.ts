import { Refusal } from '../../base/refusal';
import type { Readers } from '../../project/loading/load';
import type { ProjectSource } from '../../project/source/source';
import type { WorldDefinition } from '../../regions/definition';
import { loadWorld, REGION_KINDS } from '../../world/load-world';

/** Loads a project of any kind, or throws a `Refusal` with its first error. */
export function soundWorld(source: ProjectSource, readers?: Readers): WorldDefinition {
  const { definition, diagnostics } = loadWorld(source, REGION_KINDS, readers);
  if (definition) return definition;
  throw new Refusal(diagnostics.find(({ severity }) => severity === 'error')?.message ?? 'the project has errors');
}
