/**
 * An accent is one character (composed) or a letter and a mark (decomposed, as macOS often stores it). A project's
 * names are always composed, and the disk keeps whichever form it has.
 */
import { lstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The path as the disk spells it. Parts that do not exist stay as they are. */
export function storedPath(path: string): string {
  if (!/[^\0-\x7f]/.test(path) || dirname(path) === path) return path;
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return path;
    const folder = storedPath(dirname(path));
    const name = basename(path);
    const names = lstatSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
    const stored = names.includes(name) ? name : names.find((each) => each.normalize() === name.normalize());
    return join(folder, stored ?? name);
  } catch {
    // Whoever uses the path meets the same fault, and reports it.
    return path;
  }
}

/** A project's name for a folder's entry: composed, unless that is the name of another entry. */
export function composedName(name: string, siblings: readonly string[]): string {
  const composed = name.normalize();
  return composed !== name && siblings.includes(composed) ? name : composed;
}
