import { type DecodedPng, decode, encode } from 'fast-png';
import { emptyGrid, type Grid, MapFault } from './grid';
import { cellOfColour, GREYS } from './shades';

const HEADER_BYTES = 24;

/** One pixel is one cell. Throws a `MapFault`. */
export function readPngMap(bytes: Uint8Array): Grid {
  if (bytes.length < HEADER_BYTES) throw new MapFault('bad-map', 'this PNG file is cut short');
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const grid = emptyGrid(header.getUint32(16), header.getUint32(20));
  const picture = decoded(bytes);
  const { width, height, data, depth, channels, palette, transparency } = picture;
  const rowLength = depth < 8 ? Math.ceil((width * channels * depth) / 8) : width * channels;
  if (width !== grid.columns || height !== grid.rows || data.length < rowLength * height) {
    throw new MapFault('bad-map', 'this PNG file is damaged: its pixels do not fill it');
  }
  const most = 2 ** depth - 1;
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

export function writePngMap({ columns, rows, cells }: Grid): Uint8Array {
  return encode({ width: columns, height: rows, channels: 1, depth: 8, data: cells.map((kind) => GREYS[kind]) });
}

function cellOfSamples(samples: number[], channels: number, scale: number): number {
  const alpha = channels % 2 === 0 ? samples[channels - 1] * scale : 255;
  const apart = channels > 2 ? 1 : 0;
  return cellOfColour(samples[0] * scale, samples[apart] * scale, samples[2 * apart] * scale, alpha);
}

function decoded(bytes: Uint8Array): DecodedPng {
  try {
    return decode(bytes, { checkCrc: true });
  } catch (error) {
    throw new MapFault('bad-map', `this PNG file is damaged: ${error instanceof Error ? error.message : error}`);
  }
}
