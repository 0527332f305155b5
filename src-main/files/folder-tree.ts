import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { composedName, storedPath } from './stored-name';

export interface TreeEntry {
  /** From the project's folder, with `/` between its parts and its accents composed. */
  path: string;
  isFolder: boolean;
}

export const MAX_TREE_ENTRIES = 5000;
export const MAX_TREE_DEPTH = 8;

export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** What a folder holds, shallowest first, within the limits above. Links to folders are not followed. */
export function listTree(root: string, maxDepth = MAX_TREE_DEPTH): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const folders = [{ stored: root, prefix: '', depth: 1 }];
  for (const { stored, prefix, depth } of folders) {
    const found = readFolder(stored);
    const names = found.map(({ name }) => name);
    for (const entry of found) {
      if (entries.length >= MAX_TREE_ENTRIES) return entries;
      const path = prefix + composedName(entry.name, names);
      if (entry.isDirectory() && depth < maxDepth)
        folders.push({ stored: join(stored, entry.name), prefix: `${path}/`, depth: depth + 1 });
      if (entry.isDirectory() || entry.isFile() || isFile(join(stored, entry.name)))
        entries.push({ path, isFolder: entry.isDirectory() });
    }
  }
  return entries;
}

function readFolder(folder: string): Dirent[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter(({ name }) => !isHidden(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(storedPath(path)).isDirectory();
  } catch {
    return false;
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
