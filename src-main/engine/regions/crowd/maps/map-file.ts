import { hasPngSignature } from 'fast-png';
import type { Diagnostic } from '../../../pddl/diagnostic';
import type { ProjectSource } from '../../../project/source/source';
import { readBmpMap, writeBmpMap } from './bmp-map';
import { type CellGrid, MapFault } from './grid';
import { readPngMap, writePngMap } from './png-map';
import { readTextMap, writeTextMap } from './text-map';

/** The largest map file, in bytes or in characters of text. */
export const MAX_MAP_FILE = 40 * 2 ** 20;

export type MapContent = string | Uint8Array;
export type MapReading = { grid: CellGrid; fault?: undefined } | { grid?: undefined; fault: Diagnostic };

/** Returns the content of a map file, or `undefined` if the project has no such file. */
export function mapContent({ files, binaries = {} }: ProjectSource, file: string): MapContent | undefined {
  return Object.hasOwn(binaries, file) ? binaries[file] : Object.hasOwn(files, file) ? files[file] : undefined;
}

/** Reads a map. Its format is recognised from the content, whatever the file is called. */
export function readMap(file: string, content: MapContent): MapReading {
  try {
    return { grid: gridOf(content) };
  } catch (error) {
    if (!(error instanceof MapFault)) throw error;
    const { code, message, line, column } = error;
    return { fault: { file, line, column, endLine: line, endColumn: column + 1, severity: 'error', code, message } };
  }
}

/** Writes a map in the format that the file's name calls for. A text map keeps what it can of `original`. */
export function writeMap(file: string, grid: CellGrid, original: MapContent = ''): MapContent {
  if (/\.png$/i.test(file)) return writePngMap(grid);
  if (/\.bmp$/i.test(file)) return writeBmpMap(grid);
  return writeTextMap(grid, typeof original === 'string' ? original : '', /\.map$/i.test(file));
}

function gridOf(content: MapContent): CellGrid {
  if (content.length > MAX_MAP_FILE) {
    throw new MapFault('map-too-large', `this file passes the limit of ${MAX_MAP_FILE / 2 ** 20} MB for a map`);
  }
  if (typeof content === 'string') return readTextMap(content);
  if (hasPngSignature(content)) return readPngMap(content);
  if (content[0] === 0x42 && content[1] === 0x4d) return readBmpMap(content);
  throw new MapFault('bad-map', 'this picture is neither a PNG nor a BMP file');
}
