import type { FolderSnapshot } from '../../../src-main/contract/workspace';

export type Entry = FolderSnapshot['tree'][number];

export interface TreeRow extends Entry {
  depth: number;
}

const byName = new Intl.Collator(undefined, { numeric: true });

/** The entries in view, each folder before its own and folders before files. */
export function treeRows(entries: Entry[], expanded: ReadonlySet<string>): TreeRow[] {
  const children = new Map<string, Entry[]>();
  for (const entry of entries.toSorted(
    (a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.path, b.path),
  )) {
    const siblings = children.get(folderOf(entry.path)) ?? [];
    siblings.push(entry);
    children.set(folderOf(entry.path), siblings);
  }
  const rowsIn = (folder: string, depth: number): TreeRow[] =>
    (children.get(folder) ?? []).flatMap((entry) => [
      { ...entry, depth },
      ...(expanded.has(entry.path) ? rowsIn(entry.path, depth + 1) : []),
    ]);
  return rowsIn('', 0);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty at the top of the project. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Whether `path` is `entry` or lies in it. */
export function isWithin(path: string, entry: string): boolean {
  return path === entry || path.startsWith(`${entry}/`);
}
