import type { Domain, Effect, TypedName } from '../model';
import type { Read } from '../syntax/read-result';
import { readEffectNode } from './parts/effects';
import { readAlone } from './read-condition';

/** Reads one effect over the domain's constants, `objects` and the free `variables`. */
export function readEffect(
  text: string,
  file: string,
  domain: Domain,
  objects: readonly TypedName[],
  variables: readonly TypedName[] = [],
): Read<Effect> {
  return readAlone({ text, file, domain, objects, variables }, 'effect', readEffectNode);
}
