/** On a disk that ignores case, as those of macOS and Windows do, one file has many spellings. The studio uses one. */
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isSameFile, statsOf } from './same-file';

/** Returns an existing absolute path with each part in the case that the disk lists. */
export function listedCase(path: string): string {
  if (dirname(path) === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const folder = listedCase(dirname(path));
  const name = basename(path);
  // Reading a large folder is slow, and needless if its disk tells the cases apart.
  const otherCase = name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
  if (otherCase === name || !statsOf(join(folder, otherCase))) return join(folder, name);
  try {
    const names = readdirSync(folder);
    const listed = names.includes(name) ? name : names.find((each) => each.toLowerCase() === name.toLowerCase());
    return join(folder, listed ?? name);
  } catch {
    return join(folder, name);
  }
}

/**
 * Returns a function that spells a path in a project as `named` spells it, or its folders, where both spellings lead
 * to the same file. Paths are from `root`, with `/` between their parts.
 */
export function spellingOf(root: string, named: string[]): (path: string) => string {
  const spellings = new Map<string, string>();
  const exact = new Set(named.flatMap(withFolders));
  for (const path of exact) spellings.set(path.toLowerCase(), path);
  return (path) => {
    for (const start of withFolders(path).reverse()) {
      if (exact.has(start)) break;
      const spelling = spellings.get(start.toLowerCase());
      if (spelling && isSameFile(join(root, start), join(root, spelling))) return spelling + path.slice(start.length);
    }
    return path;
  };
}

/** Gives `a`, `a/b` and `a/b/c` for `a/b/c`. */
function withFolders(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
}
