/** The file from which a client learns a server's port and token. Only the user can read it. */

import { randomBytes } from 'node:crypto';
import { lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { FileError, fileError } from '../file-error';

const MAX_BYTES = 2 ** 16;

const connectionSchema = z.looseObject({
  protocol: z.int(),
  port: z.int().min(1).max(65_535),
  token: z.string(),
  pid: z.int().min(1),
});

export type Connection = z.infer<typeof connectionSchema>;

/** Gives nothing where there is no such file, or it is of another kind. */
export function readConnectionFile(path: string): Connection | undefined {
  try {
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) return undefined;
    return connectionSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/**
 * Makes the file appear whole. It replaces only an empty file or an earlier connection file. Returns the function that
 * removes it again, which is also called when the process exits.
 */
export function writeConnectionFile(path: string, connection: Connection): () => void {
  const temporary = join(dirname(path), `.alibi-${randomBytes(6).toString('hex')}.tmp`);
  try {
    const old = lstatSync(path, { throwIfNoEntry: false });
    if (old && !(old.isFile() && old.size === 0) && !readConnectionFile(path))
      throw new FileError(path, 'this is not a connection file, so it was not replaced; choose another name');
    writeFileSync(temporary, `${JSON.stringify(connection)}\n`, { mode: 0o600, flag: 'wx' });
    renameSync(temporary, path);
  } catch (error) {
    removeQuietly(temporary);
    throw error instanceof FileError ? error : fileError(path, error);
  }
  const remove = (): void => {
    process.off('exit', remove);
    const now = readConnectionFile(path);
    if (now?.pid === connection.pid && now.port === connection.port) removeQuietly(path);
  };
  process.on('exit', remove);
  return remove;
}

/** A file that stays behind does no harm, since its token opens nothing any more. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {}
}
