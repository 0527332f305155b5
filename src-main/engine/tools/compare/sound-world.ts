import { Refusal } from '../../base/refusal';
import type { ProjectSource } from '../../project/source/source';
import type { WorldDefinition } from '../../regions/definition';
import { loadWorld } from '../../world/load-world';

/** Loads a project of any kind, or throws a `Refusal` with its first error. */
export function soundWorld(source: ProjectSource): WorldDefinition {
  const { definition, diagnostics } = loadWorld(source);
  if (definition) return definition;
  throw new Refusal(diagnostics.find(({ severity }) => severity === 'error')?.message ?? 'the project has errors');
}
