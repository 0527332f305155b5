import { getSystemErrorMap } from 'node:util';

/** A file that cannot be read or written. Its message, `path: cause`, is fit to show. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
    this.name = 'FileError';
  }
}

const REASONS: Record<string, string> = {
  EACCES: 'permission denied: the file or its folder is read-only or not yours',
  EBUSY: 'another program is using it',
  EDQUOT: 'the disk quota is used up',
  EEXIST: 'something of that name already exists',
  EISDIR: 'this is a folder, not a file',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Restates an error of the operating system for a user. */
export function fileError(path: string, error: unknown): FileError {
  if (error instanceof FileError) return error;
  const { code, errno, message } = error as NodeJS.ErrnoException;
  return new FileError(path, REASONS[code ?? ''] ?? getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
}
