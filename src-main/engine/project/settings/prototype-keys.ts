/**
 * Zod drops the key `__proto__` from a record, but users may give anything that name. So such a key is marked before a
 * schema reads it, and the mark is removed afterwards.
 */

/** A noncharacter, which Unicode reserves for internal use. */
const MARK = '\uffff';

function withKeys<Value>(value: Value, rename: (key: string) => string): Value {
  if (Array.isArray(value)) return value.map((item) => withKeys(item, rename)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), withKeys(item, rename)])) as Value;
}

/** Tells whether a key is `__proto__`, or becomes that as a PDDL name. */
export function isPrototypeKey(key: string): boolean {
  return key.trim().toLowerCase() === '__proto__';
}

export function withMarkedKeys<Value>(value: Value): Value {
  return withKeys(value, (key) => (isPrototypeKey(key) ? key.trim() + MARK : key));
}

export function unmarkedKey(key: string): string {
  return key.endsWith(MARK) && isPrototypeKey(key.slice(0, -1)) ? key.slice(0, -1) : key;
}

export function withUnmarkedKeys<Value>(value: Value): Value {
  return withKeys(value, unmarkedKey);
}
