import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Starter } from '../contract/welcome';
import { PROJECT_FILE, WORLD_KINDS } from '../engine/project/source/source';
import { fileError } from './file-error';
import { listTree } from './folder-tree';
import { readTextFile } from './read';

const summarySchema = z.object({
  kind: z.enum(WORLD_KINDS),
  name: z.string().optional(),
  description: z.string().default(''),
  levels: z.array(z.unknown()).default([]),
});

/** The projects that ship in a folder of `resources`, by kind of world, and richest first. */
export function listStarters(resources: string, kind: 'examples' | 'templates'): Starter[] {
  const starters = readdirSync(join(resources, kind))
    .filter((folder) => existsSync(join(resources, kind, folder, PROJECT_FILE)))
    .map((folder): Starter => {
      const settings = parse(readTextFile(join(resources, kind, folder, PROJECT_FILE)).text);
      const { name = folder, levels, ...summary } = summarySchema.parse(settings);
      return { id: `${kind}/${folder}`, name, ...summary, levels: levels.length };
    });
  return starters.sort(
    (a, b) =>
      WORLD_KINDS.indexOf(a.kind) - WORLD_KINDS.indexOf(b.kind) ||
      b.levels - a.levels ||
      a.id.localeCompare(b.id, 'en', { numeric: true }),
  );
}

/** Copies a project to a new folder in `parent`, under the given name, and gives that folder. */
export async function copyStarter(starter: string, parent: string, name: string): Promise<string> {
  const target = freeFolder(parent, name);
  await writeStarter(starter, target, name);
  return target;
}

/** Writes a project's files into `target`, which is made if need be. */
export async function writeStarter(starter: string, target: string, name: string): Promise<void> {
  try {
    await mkdir(target, { recursive: true });
    // Read and written, not copied: an installed app's files are read-only.
    for (const { path, isFolder } of listTree(starter)) {
      if (isFolder) await mkdir(join(target, path), { recursive: true });
      else if (path === PROJECT_FILE) await writeFile(join(target, path), withName(join(starter, path), name));
      else await writeFile(join(target, path), await readFile(join(starter, path)));
    }
  } catch (error) {
    throw fileError(target, error);
  }
}

function withName(settingsPath: string, name: string): string {
  const { text } = readTextFile(settingsPath);
  return applyEdits(text, modify(text, ['name'], name, {}));
}

function freeFolder(parent: string, name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, ' ').replace(/^[. ]+|[. ]+$/g, '') || 'Project';
  let folder = join(parent, plain);
  for (let copy = 2; existsSync(folder); copy++) folder = join(parent, `${plain} ${copy}`);
  return folder;
}
