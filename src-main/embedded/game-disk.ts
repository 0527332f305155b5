import { AlibiError, type ErrorCode } from '../api/error';
import { isRecording } from '../api/recording-start';
import type { Disk } from '../api/rpc/server';
import { sourceOf } from '../api/source';
import type { ProjectFiles } from '../api/types';
import { decodeText, NotTextError } from '../engine/base/decode-text';
import { MAX_PACKED_BYTES } from '../engine/base/packing';
import { PROJECT_FILE } from '../engine/project/source/source';
import { RUN_START, RUN_START_BYTES } from '../files/run-start';
import { namedBy } from '../library/gather-project';

/** What `integrations/c/src/script.c` provides. Where a function fails, it gives the reason as a string. */
export interface NativeFiles {
  /** At most so many of a file's first bytes, or nothing if there is no such file. */
  read(path: string, mostBytes: number): ArrayBuffer | string | undefined;
  /** Replaces the file whole or not at all. */
  write(path: string, text: string): string | undefined;
}

const MAX_FILE_BYTES = 128 * 2 ** 20;
const KINDS = {
  run: { name: 'saved run', begins: (text: string) => RUN_START.test(text) },
  recording: { name: 'recording', begins: isRecording },
};

/** The files of the C library: those that the game has put into memory, and behind them those on disk. */
export class GameDisk implements Disk {
  private readonly inMemory = new Map<string, Uint8Array>();

  constructor(private readonly native: NativeFiles) {}

  put(path: string, bytes: Uint8Array | undefined): void {
    if (bytes) this.inMemory.set(keyOf(path), bytes);
    else this.inMemory.delete(keyOf(path));
  }

  /** A named file that is missing is left out, for the loader to report at its place. */
  readProject(path: string): ProjectFiles {
    const folder = path.replace(/(^|[/\\])alibi\.json$/, '$1').replace(/[^/\\]$/, '$&/');
    const found = new Map<string, Uint8Array>();
    const add = (file: string, isSettings: boolean): void => {
      const bytes = this.read(folder + file, MAX_FILE_BYTES, 'project');
      if (bytes) found.set(file, bytes);
      if (!bytes || !isSettings) return;
      const { files, maps } = namedBy(file, bytes);
      for (const each of [...files, ...maps]) add(each, maps.includes(each));
    };
    add(PROJECT_FILE, true);
    if (found.size === 0)
      throw new AlibiError('project', `${folder}${PROJECT_FILE}: no such file, on disk or in memory`);
    // The server reads the files more than once, and so is given them decoded.
    const { files, binaries } = sourceOf(Object.fromEntries(found));
    return { ...files, ...binaries };
  }

  readRun(path: string): string {
    const bytes = this.read(path, MAX_PACKED_BYTES, 'refused');
    if (!bytes) throw new AlibiError('refused', `${path}: no such file, on disk or in memory`);
    try {
      return decodeText(bytes).text;
    } catch (error) {
      throw error instanceof NotTextError ? new AlibiError('refused', `${path}: ${error.message}`) : error;
    }
  }

  /** It replaces only an empty file, or one of its own kind. */
  writeRun(path: string, text: string, kind: keyof typeof KINDS): void {
    const start = String.fromCharCode(...(this.fromDisk(path, RUN_START_BYTES, 'refused') ?? []));
    if (start !== '' && !KINDS[kind].begins(start))
      throw new AlibiError(
        'refused',
        `${path}: this is no ${KINDS[kind].name}, so nothing was written; choose another name`,
      );
    const fault = this.native.write(path, text);
    if (fault !== undefined) throw new AlibiError('refused', `${path}: ${fault}`);
    // An older run of this name would hide the new one.
    this.put(path, undefined);
  }

  private read(path: string, mostBytes: number, code: ErrorCode): Uint8Array | undefined {
    const bytes = this.inMemory.get(keyOf(path)) ?? this.fromDisk(path, mostBytes + 1, code);
    if (!bytes || bytes.length <= mostBytes) return bytes;
    throw new AlibiError(code, `${path}: larger than the limit of ${mostBytes / 2 ** 20} MB`);
  }

  private fromDisk(path: string, mostBytes: number, code: ErrorCode): Uint8Array | undefined {
    const read = this.native.read(path, mostBytes);
    if (typeof read === 'string') throw new AlibiError(code, `${path}: ${read}`);
    return read && new Uint8Array(read);
  }
}

/** The same for all the ways of writing a path. */
function keyOf(path: string): string {
  const parts = path.normalize().split(/[/\\]+/);
  return parts.filter((part) => part !== '.').join('/');
}
