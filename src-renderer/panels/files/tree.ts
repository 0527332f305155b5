import type { FolderSnapshot } from '../../../src-main/contract/workspace';
import { folderOf } from '../../shell/project/paths';

export type Entry = FolderSnapshot['tree'][number];

export interface TreeRow extends Entry {
  depth: number;
}

const byName = new Intl.Collator(undefined, { numeric: true });

/** Returns the rows of the tree. Folders come before files, and an open folder is followed by its entries. */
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
