import type { Condition, Domain, Effect, TypedName } from '../model';
import { objectIndex } from '../object-index';
import type { Read } from '../syntax/read-result';
import { openingOf, type SyntaxNode } from '../syntax/syntax';
import { readConditionNode } from './parts/conditions';
import { readEffectNode } from './parts/effects';
import { type ReadContext, readWith } from './parts/read-context';

const MANY_OBJECTS = 200;

/** Reads one condition over the domain's constants, `objects` and the free `variables`. */
export function readCondition(
  text: string,
  file: string,
  domain: Domain,
  objects: readonly TypedName[],
  variables: readonly TypedName[] = [],
): Read<Condition> {
  return readAlone({ text, file, domain, objects, variables }, 'condition', readConditionNode);
}

interface Fragment {
  text: string;
  file: string;
  domain: Domain;
  objects: readonly TypedName[];
  variables: readonly TypedName[];
}

/** Reads a text that holds one condition or effect and nothing else. After an error the model is an empty `and`. */
export function readAlone<T>(
  fragment: Fragment,
  what: 'condition' | 'effect',
  readNode: (reading: ReadContext, node: SyntaxNode) => T | undefined,
): Read<T | { kind: 'and'; parts: [] }> {
  const { text, objects } = fragment;
  if (objects.length <= MANY_OBJECTS) return readAmong(fragment, what, readNode);
  // Listing a town's objects costs far more than reading a line. Only a fault needs them all, to suggest a near name.
  const words = new Set(text.toLowerCase().split(/[\s()]+/));
  const index = objectIndex(objects);
  const read = readAmong({ ...fragment, objects: [...words].flatMap((word) => index.get(word) ?? []) }, what, readNode);
  return read.diagnostics.length === 0 ? read : readAmong(fragment, what, readNode);
}

function readAmong<T>(
  { text, file, domain, objects, variables }: Fragment,
  what: 'condition' | 'effect',
  readNode: (reading: ReadContext, node: SyntaxNode) => T | undefined,
): Read<T | { kind: 'and'; parts: [] }> {
  return readWith(text, file, (reading) => {
    reading.adopt(domain);
    for (const object of objects) reading.objects.set(object.name, object);
    for (const variable of variables) reading.variables.set(variable.name, { variable, binder: undefined });
    const [first, second] = reading.tree.roots;
    const one = what === 'effect' ? 'an effect' : 'a condition';
    if (!first) reading.error({ start: 0, end: text.length }, 'syntax', `expected ${one} in parentheses`);
    if (second && first.kind === 'list') {
      reading.error(openingOf(second), 'syntax', `expected one ${what}; join several with (and ...)`);
    }
    return (first && readNode(reading, first)) ?? { kind: 'and', parts: [] };
  });
}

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
