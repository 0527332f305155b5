import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface TreeEntry {
  /** From the project's folder, with `/` between its parts. */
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
  const folders = [{ prefix: '', depth: 1 }];
  for (const { prefix, depth } of folders) {
    for (const entry of readFolder(join(root, prefix))) {
      if (entries.length >= MAX_TREE_ENTRIES) return entries;
      const path = prefix + entry.name;
      if (entry.isDirectory() && depth < maxDepth) folders.push({ prefix: `${path}/`, depth: depth + 1 });
      if (entry.isDirectory() || entry.isFile() || isFile(join(root, path)))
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

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
