import { runInNewContext } from 'node:vm';

type Path = (string | number)[];

/** One awkward change to a JSON value. Without a `value`, what is at the path is deleted. */
export interface Damage {
  path: Path;
  value?: unknown;
}

const NUMBERS = [0, -1, 0.5, 1e-300, 1e15, 1e308, -1e308];
const TEXTS = ['', ' ', '__proto__', 'constructor', '../outside', '/', 'a\0b', '(and)', '(', '"><b>=1&\n'];
const OTHER_TYPES = [null, true, 7, 'text', [], {}, [[]]];

/** Every such change, at the first and last item of each list. `more` gives further values and absent keys. */
export function damagesOf(value: unknown, more: (path: Path) => Damage[] = () => [], path: Path = []): Damage[] {
  const own = [undefined, OTHER_TYPES[path.join().length % OTHER_TYPES.length], ...awkwardLike(value)];
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const inner = Array.isArray(value)
    ? [...new Set([0, value.length - 1])].filter((index) => index in value).map((index) => [index, value[index]])
    : entries;
  return [
    ...(path.length > 0 ? own.map((each) => ({ path, value: each })) : []),
    ...more(path),
    ...inner.flatMap(([key, item]) => damagesOf(item, more, [...path, key])),
  ];
}

export function awkwardLike(value: unknown): unknown[] {
  if (typeof value === 'number') return NUMBERS;
  if (typeof value === 'string') return TEXTS;
  if (typeof value === 'boolean') return [!value];
  if (Array.isArray(value)) return [[], [...value, ...value], value.map(() => value[0]), value.toReversed()];
  const first = Object.values(value ?? {}).at(0) ?? 1;
  return [{}, ...['__proto__', 'constructor', ''].map((key) => ({ ...(value as object), [key]: first }))];
}

export function damagedText(sound: unknown, ...damages: Damage[]): string {
  const copy = structuredClone(sound);
  for (const { path, value } of damages) {
    const parent = path.slice(0, -1).reduce((each, key) => each?.[key], copy);
    const key = path[path.length - 1];
    if (typeof parent !== 'object' || parent === null) continue;
    if (value === undefined && Array.isArray(parent)) parent.splice(Number(key), 1);
    else parent[key] = structuredClone(value);
  }
  return JSON.stringify(copy);
}

export function damageText({ path, value }: Damage): string {
  return `${path.join('.')} = ${JSON.stringify(value)?.slice(0, 80)}`;
}

/** Throws where the work runs on for that long, which a test's own time limit cannot interrupt. */
export function unlessItHangs<Result>(work: () => Result, seconds = 60): Result {
  return runInNewContext('work()', { work }, { timeout: seconds * 1000 });
}

/** Throws where a number anywhere in the value is NaN, or a text says so. */
export function requireNoNaN(value: unknown, path = ''): void {
  if (typeof value === 'string' ? /\bNaN\b/.test(value) : Number.isNaN(value)) throw new Error(`NaN at ${path}`);
  if (value instanceof Float32Array || value instanceof Float64Array) requireNoNaN(value.find(Number.isNaN), path);
  else if (value instanceof Map) requireNoNaN([...value], path);
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    for (const [key, item] of Object.entries(value)) requireNoNaN(item, `${path}.${key}`);
}
