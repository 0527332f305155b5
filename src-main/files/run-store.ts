import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { digest, setAside } from './backups';
import { errorCode, fileError } from './file-error';
import { listedCase } from './letter-case';
import { saveFile } from './save';

/** The directed runs of projects, as one file for each project. Changes apply in order. */
export class RunStore {
  private readonly inTurn = pLimit(1);
  /** What was last written, so that runs at rest are not written again and again. */
  private last: { root: string; text: string | undefined } | undefined;

  constructor(private readonly folder: string) {}

  /** Without a text, removes the project's file. */
  put(root: string, text: string | undefined): Promise<void> {
    return this.inTurn(async () => {
      if (this.last?.root === root && this.last.text === text) return;
      const path = this.pathOf(root);
      try {
        if (text === undefined) await rm(path, { force: true });
        else await mkdir(this.folder, { recursive: true, mode: 0o700 }).then(() => saveFile(path, text));
      } catch (error) {
        throw fileError(path, error);
      }
      this.last = { root, text };
    });
  }

  read(root: string): Promise<string | undefined> {
    return this.inTurn(() => {
      this.last = undefined;
      return readFile(this.pathOf(root), 'utf8').catch((error: unknown) => {
        if (errorCode(error) === 'ENOENT') return undefined;
        throw fileError(this.pathOf(root), error);
      });
    });
  }

  /** Renames a project's file so that nothing replaces it, and gives its new path. */
  setAside(root: string): Promise<string> {
    return this.inTurn(() => setAside(this.pathOf(root)));
  }

  private pathOf(root: string): string {
    return join(this.folder, `${digest(listedCase(root))}.json`);
  }
}
