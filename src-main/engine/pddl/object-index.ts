import type { TypedName } from './model';

const indexes = new WeakMap<readonly TypedName[], Map<string, TypedName>>();

/** Finds the objects of a list by name. The index is made once for each list, so whoever renames one must update it. */
export function objectIndex(objects: readonly TypedName[]): Map<string, TypedName> {
  const index = indexes.get(objects) ?? new Map(objects.map((object) => [object.name, object]));
  indexes.set(objects, index);
  return index;
}
