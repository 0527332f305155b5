import { type DecodedPng, decode, encode } from 'fast-png';
import { Unzlib } from 'fflate';
import { powerOfTwo } from '../../../base/maths';
import { type CellGrid, cellOfColour, emptyGrid, GREYS, MapFault } from './grid';

const SIGNATURE_BYTES = 8;
const HEADER_BYTES = 29;
/** The bytes of a pixel with four channels of 16 bits, including its share of the bytes between rows. */
const MOST_PIXEL_BYTES = 10;
const SLICE_BYTES = 4096;
const NEEDED_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

/** Reads a PNG picture as a map, with one cell for each pixel. Throws a `MapFault` if it cannot. */
export function readPngMap(bytes: Uint8Array): CellGrid {
  if (bytes.length < HEADER_BYTES) throw new MapFault('bad-map', 'this PNG file is cut short');
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const grid = emptyGrid(header.getUint32(16), header.getUint32(20));
  // fast-png would misread these without a word.
  if (bytes[24] < 8 && bytes[28] !== 0) {
    throw new MapFault(
      'bad-map',
      'an interlaced PNG file with under 8 bits cannot be read; save it without interlacing',
    );
  }
  const picture = decoded(bytes, MOST_PIXEL_BYTES * grid.cells.length);
  const { width, height, data, depth, channels, palette, transparency } = picture;
  const rowLength = depth < 8 ? Math.ceil((width * channels * depth) / 8) : width * channels;
  if (width !== grid.columns || height !== grid.rows || data.length < rowLength * height) {
    throw new MapFault('bad-map', 'this PNG file is damaged: its pixels do not fill it');
  }
  const most = powerOfTwo(depth) - 1;
  const samples = [0, 0, 0, 0];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      for (let channel = 0; channel < channels; channel++) {
        const index = column * channels + channel;
        const bit = index * depth;
        samples[channel] =
          depth < 8
            ? (data[row * rowLength + (bit >> 3)] >> (8 - depth - (bit & 7))) & most
            : data[row * rowLength + index];
      }
      if (palette && channels === 1) {
        const [red, green, blue, alpha] = palette[samples[0]] ?? [0, 0, 0];
        grid.cells[row * width + column] = cellOfColour(red, green, blue, alpha);
      } else if (!transparency?.every((value, channel) => value === samples[channel])) {
        grid.cells[row * width + column] = cellOfSamples(samples, channels, 255 / most);
      }
    }
  }
  return grid;
}

export function writePngMap({ columns, rows, cells }: CellGrid): Uint8Array {
  return encode({ width: columns, height: rows, channels: 1, depth: 8, data: cells.map((kind) => GREYS[kind]) });
}

function cellOfSamples(samples: number[], channels: number, scale: number): number {
  const alpha = channels % 2 === 0 ? samples[channels - 1] * scale : 255;
  const apart = channels > 2 ? 1 : 0;
  return cellOfColour(samples[0] * scale, samples[apart] * scale, samples[2 * apart] * scale, alpha);
}

/** Leaves out profiles and texts, and refuses pixels that unpack to more than `limit` bytes before they fill memory. */
function barePng(bytes: Uint8Array, limit: number): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const bare = Uint8Array.from(bytes);
  let [length, unpacked] = [SIGNATURE_BYTES, 0];
  const meter = new Unzlib((part) => {
    unpacked += part.length;
  });
  for (let start = SIGNATURE_BYTES, type = ''; type !== 'IEND'; ) {
    const end = start + 12 + (start + 4 <= bytes.length ? view.getUint32(start) : 0);
    if (end > bytes.length) throw new Error('it is cut short');
    type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    for (let at = start + 8; type === 'IDAT' && at < end - 4; at += SLICE_BYTES) {
      meter.push(bytes.subarray(at, Math.min(at + SLICE_BYTES, end - 4)));
      if (unpacked > limit) throw new Error('it holds more pixels than its size allows');
    }
    if (type === 'IHDR' && start > SIGNATURE_BYTES) throw new Error('its header is out of place');
    if (NEEDED_CHUNKS.includes(type)) {
      bare.set(bytes.subarray(start, end), length);
      length += end - start;
    }
    start = end;
  }
  return bare.subarray(0, length);
}

function decoded(bytes: Uint8Array, limit: number): DecodedPng {
  try {
    return decode(barePng(bytes, limit), { checkCrc: true });
  } catch (error) {
    throw new MapFault('bad-map', `this PNG file is damaged: ${error instanceof Error ? error.message : error}`);
  }
}
