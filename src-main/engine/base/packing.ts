/** Compresses bytes into JSON data, and gives them back. */

import { fromByteArray, toByteArray } from 'base64-js';
import { Deflate, inflateSync } from 'fflate';
import { z } from 'zod';
import { checksumming, checksumOf } from './checksum';
import { concatenated } from './json-pieces';
import { finish, type Paced } from './paced';
import { Refusal } from './refusal';

/** This is just below the length of the longest string that V8 can hold. */
export const MAX_PACKED_BYTES = 500 * 2 ** 20;
/** So many bytes are compressed between two chances to pause. */
const BYTES_PER_STEP = 2 ** 13;

export const packedSchema = z.object({
  /** The number of bytes before compression. */
  bytes: z.int().min(0).max(MAX_PACKED_BYTES),
  checksum: z.string(),
  /** Raw DEFLATE, in base64. */
  data: z.string(),
});

export type Packed = z.infer<typeof packedSchema>;

export function pack(bytes: Uint8Array): Packed {
  return finish(packing([bytes]));
}

/** Works like `pack` on the bytes that some chunks make up. */
export function* packing(chunks: Iterable<Uint8Array>): Paced<Packed> {
  const pieces: string[] = [];
  let rest = new Uint8Array(0);
  const deflate = new Deflate({ level: 6, mem: 8 }, (output, isLast) => {
    const all = new Uint8Array(rest.length + output.length);
    all.set(rest);
    all.set(output, rest.length);
    // Base64 writes three bytes at a time.
    const end = isLast ? all.length : all.length - (all.length % 3);
    pieces.push(fromByteArray(all.subarray(0, end)));
    rest = all.slice(end);
  });
  let bytes = 0;
  for (const chunk of chunks) {
    for (let from = 0; from < chunk.length; from += BYTES_PER_STEP) {
      deflate.push(chunk.subarray(from, from + BYTES_PER_STEP));
      yield;
    }
    bytes += chunk.length;
  }
  deflate.push(new Uint8Array(0), true);
  return { bytes, checksum: yield* checksumming([`${bytes} `, ...pieces]), data: concatenated(pieces) };
}

/** Throws a `Refusal` unless the data is as `pack` gave it. */
export function unpack({ bytes, checksum, data }: Packed): Uint8Array {
  if (checksum !== checksumOf(`${bytes} ${data}`))
    throw new Refusal('this run is damaged: its packed data does not match its checksum');
  try {
    return inflateSync(toByteArray(data), { out: new Uint8Array(bytes) });
  } catch (error) {
    throw new Refusal(`this run is damaged: its packed data cannot be read: ${(error as Error).message}`);
  }
}
