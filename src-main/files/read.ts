import { readFileSync, statSync } from 'node:fs';
import { type DecodedText, decodeText } from './encoding';
import { FileError, fileError } from './file-error';
import { storedPath } from './stored-name';

export const MAX_FILE_BYTES = 128 * 2 ** 20;

/** Throws a `FileError` for what is missing, too large or not a plain file. */
export function readTextFile(path: string): DecodedText {
  return decodeText(readBytes(path));
}

export function readBytes(path: string): Uint8Array {
  try {
    const stored = storedPath(path);
    const stats = statSync(stored);
    if (!stats.isFile())
      throw new FileError(path, stats.isDirectory() ? 'this is a folder, not a file' : 'not a plain file');
    if (stats.size > MAX_FILE_BYTES)
      throw new FileError(path, `larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
    return readFileSync(stored);
  } catch (error) {
    throw fileError(path, error);
  }
}
