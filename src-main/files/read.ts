import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { decodeText } from '../engine/base/decode-text';
import { MAX_PACKED_BYTES } from '../engine/base/packing';
import { FileError, fileError } from './file-error';
import { storedPath } from './stored-name';
import { type DecodedText, decodeFile } from './text-format';

export const MAX_FILE_BYTES = 128 * 2 ** 20;

/** Throws a `FileError` for what is missing, too large, not a plain file or not text. */
export function readTextFile(path: string, mostBytes = MAX_FILE_BYTES): DecodedText {
  try {
    return decodeFile(readBytes(path, mostBytes));
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Version 0.1.0 did not compress saved runs, so one may be as long as a string can be. */
export function readRunFile(path: string): string {
  return readTextFile(path, MAX_PACKED_BYTES).text;
}

export function readBytes(path: string, mostBytes = MAX_FILE_BYTES): Uint8Array {
  try {
    const stored = storedPath(path);
    const stats = statSync(stored);
    if (!stats.isFile())
      throw new FileError(path, stats.isDirectory() ? 'this is a folder, not a file' : 'not a plain file');
    if (stats.size > mostBytes) throw new FileError(path, `larger than the limit of ${mostBytes / 2 ** 20} MB`);
    return readFileSync(stored);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** The text of a plain file's first bytes. It is empty for a file that cannot be read as text. */
export function readStart(path: string, mostBytes: number): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const buffer = Buffer.alloc(mostBytes);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    // Cutting a character in two would hide the encoding.
    return decodeText(
      bytes.length < mostBytes ? bytes : bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1),
    ).text;
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
