import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Backup, FoundBackups } from '../contract/workspace';
import { renameWhenFree } from './rename';
import { saveFile } from './save';

const BACKUP_FORMAT = 1;

const backupSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  root: z.string(),
  file: z.string(),
  text: z.string(),
  base: z.string().optional(),
});

/** Unsaved text, as one JSON file for each edited file, in a folder for each project. Changes apply in order. */
export class Backups {
  private readonly inTurn = pLimit(1);

  constructor(private readonly folder: string) {}

  put(root: string, backup: Backup): Promise<void> {
    return this.inTurn(async () => {
      await mkdir(this.folderOf(root), { recursive: true, mode: 0o700 });
      await saveFile(this.pathOf(root, backup.file), JSON.stringify({ format: BACKUP_FORMAT, root, ...backup }));
    });
  }

  drop(root: string, file: string): Promise<void> {
    return this.inTurn(() => rm(this.pathOf(root, file), { force: true }));
  }

  /** One that is damaged, or of a newer format, is renamed so that no later backup replaces it. */
  list(root: string): Promise<FoundBackups> {
    return this.inTurn(async () => {
      const found: FoundBackups = { backups: [], setAside: [] };
      for (const path of await this.pathsOf(root)) {
        const stored = await readFile(path, 'utf8')
          .then(JSON.parse)
          .catch(() => undefined);
        const backup = backupSchema.safeParse(stored).data;
        if (backup) {
          found.backups.push({ file: backup.file, text: backup.text, base: backup.base });
          continue;
        }
        found.setAside.push({
          path: await setAside(path).catch(() => path),
          isNewer: typeof stored?.format === 'number' && stored.format > BACKUP_FORMAT,
        });
      }
      return found;
    });
  }

  count(root: string): Promise<number> {
    return this.inTurn(async () => (await this.pathsOf(root)).length);
  }

  private async pathsOf(root: string): Promise<string[]> {
    const names = await readdir(this.folderOf(root)).catch(() => []);
    return names.filter((name) => name.endsWith('.json')).map((name) => join(this.folderOf(root), name));
  }

  private folderOf(root: string): string {
    return join(this.folder, digest(root));
  }

  private pathOf(root: string, file: string): string {
    return join(this.folderOf(root), `${digest(file)}.json`);
  }
}

/** Renames a file that cannot be read, so that nothing replaces it, and gives its new path. */
export async function setAside(path: string): Promise<string> {
  const aside = `${path}.${Date.now()}.unreadable`;
  await renameWhenFree(path, aside);
  return aside;
}

/** A file name that stands for a text. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}
