import { randomBytes } from 'node:crypto';
import type { Stats } from 'node:fs';
import { access, constants, type FileHandle, open, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { resolveLinks } from './confine';
import { FileError, fileError } from './file-error';
import { renameWhenFree } from './rename';

export type FileContent = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/**
 * Writes a temporary file, flushes it and renames it onto the resolved path, keeping permissions.
 * On failure the old file is untouched, and a `FileError` says why; an error thrown by `content` passes through.
 */
export async function saveFile(path: string, content: FileContent): Promise<void> {
  const target = resolveLinks(resolve(path));
  const temporary = join(dirname(target), `.alibi-${randomBytes(6).toString('hex')}.tmp`);
  try {
    const old = await stat(target).catch(() => undefined);
    if (old?.isDirectory()) throw new FileError(path, 'this is a folder, not a file');
    // A device or a pipe cannot be replaced.
    if (old && !old.isFile()) return await writeFile(target, content);
    // A rename would succeed on a read-only file.
    if (old) await access(target, constants.W_OK);
    await writeFlushed(temporary, content, old);
    await renameWhenFree(temporary, target);
    await flushFolder(dirname(target));
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error instanceof Error && 'syscall' in error ? fileError(path, error) : error;
  }
}

async function writeFlushed(path: string, content: FileContent, old: Stats | undefined): Promise<void> {
  const handle = await open(path, 'wx', old?.mode);
  try {
    await writeFile(handle, content);
    if (old) await copyPermissions(handle, old);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Failures are ignored: only root may give a file away, and some disks have no permissions. */
async function copyPermissions(handle: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  await handle.chown(uid, gid).catch(() => {});
  await handle.chmod(mode & 0o7777).catch(() => {});
}

/** Makes the rename last through a power cut, on systems that can flush a folder. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r').catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
