import { powerOfTwo } from '../../../base/maths';
import { type CellGrid, cellOfColour, emptyGrid, GREYS, MapFault } from './grid';

const FILE_HEADER = 14;
const INFO_HEADER = 40;
/** The header of OS/2, with short sizes and three bytes to a colour. */
const CORE_HEADER = 12;
const [PLAIN, RUNS_OF_8, RUNS_OF_4, MASKED] = [0, 1, 2, 3];

/** Reads a BMP picture as a map, with one cell for each pixel. Throws a `MapFault` if it cannot. */
export function readBmpMap(bytes: Uint8Array): CellGrid {
  try {
    return read(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    throw error instanceof RangeError ? new MapFault('bad-map', 'this BMP file is cut short') : error;
  }
}

function read(view: DataView): CellGrid {
  const short = (offset: number): number => view.getUint16(offset, true);
  const long = (offset: number): number => view.getUint32(offset, true);
  const [start, headerSize] = [long(10), long(14)];
  const isCore = headerSize === CORE_HEADER;
  const [width, height] = isCore ? [short(18), short(20)] : [view.getInt32(18, true), view.getInt32(22, true)];
  const [depth, packing] = isCore ? [short(24), PLAIN] : [short(28), long(30)];
  const grid = emptyGrid(width, Math.abs(height));
  const depths = [[1, 2, 4, 8, 16, 24, 32], [8], [4], [16, 32]][packing];
  if (!depths?.includes(depth)) {
    throw new MapFault(
      'bad-map',
      `a BMP file of ${depth} bits with compression ${packing} cannot be read; save it as PNG`,
    );
  }
  const put = (column: number, row: number, kind: number): void => {
    if (column < width && row < grid.rows) grid.cells[(height > 0 ? height - 1 - row : row) * width + column] = kind;
  };
  const listed = (index: number): number => {
    const offset = FILE_HEADER + headerSize + index * (isCore ? 3 : 4);
    return cellOfColour(view.getUint8(offset + 2), view.getUint8(offset + 1), view.getUint8(offset));
  };
  if (packing === RUNS_OF_8 || packing === RUNS_OF_4) {
    readRuns(view, start, depth, (column, row, index) => put(column, row, listed(index)));
    return grid;
  }
  const usualMasks = depth === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
  const [red, green, blue] = packing === MASKED ? [long(54), long(58), long(62)] : usualMasks;
  const alpha = packing === MASKED && headerSize >= 56 ? long(66) : 0;
  const rowBytes = 4 * Math.ceil((width * depth) / 32);
  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < width; column++) {
      const offset = start + row * rowBytes + ((column * depth) >> 3);
      if (depth <= 8) {
        put(
          column,
          row,
          listed((view.getUint8(offset) >> (8 - depth - ((column * depth) & 7))) & (powerOfTwo(depth) - 1)),
        );
        continue;
      }
      const pixel = depth === 32 ? long(offset) : short(offset) + (depth === 24 ? view.getUint8(offset + 2) << 16 : 0);
      put(column, row, cellOfColour(part(pixel, red), part(pixel, green), part(pixel, blue), part(pixel, alpha)));
    }
  }
  return grid;
}

/** Extracts one channel of a pixel, from 0 to 255. Without a mask the result is 255. */
function part(pixel: number, mask: number): number {
  return mask === 0 ? 255 : (255 * ((pixel & mask) >>> 0)) / mask;
}

function readRuns(
  view: DataView,
  start: number,
  depth: number,
  put: (x: number, y: number, index: number) => void,
): void {
  const indexIn = (byte: number, place: number): number => (depth === 8 ? byte : place % 2 ? byte & 15 : byte >> 4);
  for (let offset = start, column = 0, row = 0; ; ) {
    const [count, value] = [view.getUint8(offset++), view.getUint8(offset++)];
    if (count > 0) {
      for (let place = 0; place < count; place++) put(column++, row, indexIn(value, place));
    } else if (value === 0) {
      [column, row] = [0, row + 1];
    } else if (value === 1) {
      return;
    } else if (value === 2) {
      [column, row] = [column + view.getUint8(offset++), row + view.getUint8(offset++)];
    } else {
      for (let place = 0; place < value; place++) {
        put(column++, row, indexIn(view.getUint8(offset + ((place * depth) >> 3)), place));
      }
      offset += 2 * Math.ceil((value * depth) / 16);
    }
  }
}

/** Writes a map as a BMP picture with 24 bits to a pixel, which every program can read. */
export function writeBmpMap({ columns, rows, cells }: CellGrid): Uint8Array {
  const rowBytes = 4 * Math.ceil((3 * columns) / 4);
  const start = FILE_HEADER + INFO_HEADER;
  const bytes = new Uint8Array(start + rows * rowBytes);
  const view = new DataView(bytes.buffer);
  bytes.set([0x42, 0x4d]);
  const fields = {
    2: bytes.length,
    10: start,
    14: INFO_HEADER,
    18: columns,
    22: rows,
    26: 1,
    28: 24,
    34: rows * rowBytes,
  };
  for (const [offset, value] of Object.entries(fields)) view.setUint32(Number(offset), value, true);
  for (const [cell, kind] of cells.entries()) {
    const offset = start + (rows - 1 - Math.floor(cell / columns)) * rowBytes + 3 * (cell % columns);
    bytes.fill(GREYS[kind], offset, offset + 3);
  }
  return bytes;
}
