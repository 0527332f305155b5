import { readConditionNode } from './conditions';
import type { Condition, Domain, TypedName } from './model';
import type { Read } from './read';
import { readWith } from './reading';
import { openingOf } from './syntax';

/** Reads one condition over the domain's constants, `objects` and the free `variables`. */
export function readCondition(
  text: string,
  file: string,
  domain: Domain,
  objects: readonly TypedName[],
  variables: readonly TypedName[] = [],
): Read<Condition> {
  return readWith(text, file, (reading): Condition => {
    reading.adopt(domain);
    for (const object of objects) reading.objects.set(object.name, object);
    for (const variable of variables) reading.variables.set(variable.name, { variable, binder: undefined });
    const [first, second] = reading.tree.roots;
    if (!first) reading.error({ start: 0, end: text.length }, 'syntax', 'expected a condition in parentheses');
    if (second && first.kind === 'list') {
      reading.error(openingOf(second), 'syntax', 'expected one condition; join several with (and ...)');
    }
    return (first && readConditionNode(reading, first)) ?? { kind: 'and', parts: [] };
  });
}
