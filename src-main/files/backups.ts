import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Backup } from '../../src-preload/contract/workspace';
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
  private queue: Promise<unknown> = Promise.resolve();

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
  list(root: string): Promise<Backup[]> {
    return this.inTurn(async () => {
      const backups: Backup[] = [];
      for (const path of await this.pathsOf(root)) {
        try {
          const { file, text, base } = backupSchema.parse(JSON.parse(await readFile(path, 'utf8')));
          backups.push({ file, text, base });
        } catch {
          await rename(path, `${path}.${Date.now()}.unreadable`).catch(() => {});
        }
      }
      return backups;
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

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}
