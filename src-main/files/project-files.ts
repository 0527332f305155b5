import { existsSync, lstatSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { DiskFile, SaveOutcome } from '../contract/workspace';
import { confinedPath } from './confine';
import { FileError, fileError } from './file-error';
import { evenLineEnds, restoreLineEnds } from './line-ends';
import { readBytes, readTextFile } from './read';
import { renameWhenFree } from './rename';
import { saveFile } from './save';
import { storedPath } from './stored-name';
import { type DecodedText, encodeText, PLAIN_FORMAT, type TextFormat, UnencodableError } from './text-format';

const LINE_END_NAMES = { '\n': 'LF', '\r\n': 'CRLF', '\r': 'CR' };

/** An editor's reads and writes of one project's files, none of which leaves its folder. */
export class ProjectFiles {
  /** What was last read or written. Bytes alone forget an encoding once the last accent is deleted. */
  private readonly known = new Map<string, DecodedText>();

  constructor(readonly root: string) {}

  read(file: string): DiskFile | undefined {
    const decoded = this.decode(file);
    if (decoded?.text.includes('\0')) throw new FileError(file, 'this is not a text file');
    return decoded && describe(decoded);
  }

  async save(file: string, text: string, base: string | undefined, asUtf8 = false): Promise<SaveOutcome> {
    const disk = this.decode(file);
    if (disk && disk.text !== base && disk.text !== text) return { status: 'changed', disk: describe(disk) };
    const old: TextFormat = this.known.get(file) ?? PLAIN_FORMAT;
    const format: TextFormat = asUtf8 ? { ...old, encoding: 'utf-8' } : old;
    try {
      const bytes = encodeText(text, format);
      const path = confinedPath(this.root, file);
      await mkdir(dirname(path), { recursive: true });
      await saveFile(path, bytes);
      const written = { ...format, text, mixedText: evenLineEnds(restoreLineEnds(text, format)).mixedText };
      this.known.set(file, written);
      return { status: 'saved', disk: describe(written) };
    } catch (error) {
      if (error instanceof UnencodableError) return { status: 'unencodable', reason: error.message };
      throw new FileError(file, fileError(file, error).reason);
    }
  }

  async saveBytes(file: string, bytes: Uint8Array, base: Uint8Array): Promise<void> {
    const path = confinedPath(this.root, file);
    if (Buffer.compare(readBytes(path), base) !== 0)
      throw new FileError(file, 'it has changed on disk meanwhile, and was left as it is');
    await saveFile(path, bytes);
  }

  /** Without `text`, makes a folder. */
  async create(file: string, text: string | undefined): Promise<void> {
    const path = this.entryPath(file);
    try {
      await mkdir(dirname(path), { recursive: true });
      await (text === undefined ? mkdir(path) : writeFile(path, text, { flag: 'wx' }));
      this.known.delete(file);
    } catch (error) {
      throw fileError(file, error);
    }
  }

  async rename(file: string, to: string): Promise<void> {
    const [source, target] = [this.entryPath(file), this.entryPath(to)];
    try {
      // Where names ignore case, a change of case finds the file itself in the way.
      const inTheWay = lstatSync(target, { throwIfNoEntry: false });
      const isItself = file.toLowerCase() === to.toLowerCase() && inTheWay?.ino === lstatSync(source).ino;
      if (inTheWay && !isItself) throw new FileError(to, 'something of that name already exists');
      await mkdir(dirname(target), { recursive: true });
      await renameWhenFree(source, target);
      this.moveFormats(file, to);
    } catch (error) {
      throw fileError(file, error);
    }
  }

  /** The path of the folder entry itself, which may be a link. */
  entryPath(file: string): string {
    if (['', '.', '..'].includes(basename(file))) throw new FileError(file, 'this is not a name for a file');
    return storedPath(join(confinedPath(this.root, dirname(file)), basename(file)));
  }

  private moveFormats(from: string, to: string): void {
    for (const [file, decoded] of [...this.known]) {
      if (file !== from && !file.startsWith(`${from}/`)) continue;
      this.known.delete(file);
      this.known.set(to + file.slice(from.length), decoded);
    }
  }

  private decode(file: string): DecodedText | undefined {
    const path = confinedPath(this.root, file);
    if (!existsSync(path)) return undefined;
    const decoded = readTextFile(path);
    const known = this.known.get(file);
    const isAscii = decoded.encoding === 'utf-8' && !/[^\0-\x7f]/.test(decoded.text);
    if (isAscii && known?.encoding === 'windows-1252') decoded.encoding = known.encoding;
    if (known && !decoded.text.includes('\n')) decoded.lineEnd = known.lineEnd;
    this.known.set(file, decoded);
    return decoded;
  }
}

function describe({ text, encoding, bom, lineEnd, mixedText }: DecodedText): DiskFile {
  const name = encoding === 'windows-1252' ? 'Windows-1252' : encoding.toUpperCase();
  const ends = mixedText === undefined ? LINE_END_NAMES[lineEnd] : 'mixed line ends';
  return { text, format: `${name}${bom ? ' with BOM' : ''} · ${ends}` };
}
