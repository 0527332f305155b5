/** Compresses bytes into JSON data, and gives them back. */

import { fromByteArray, toByteArray } from 'base64-js';
import { deflateSync, inflateSync } from 'fflate';
import { z } from 'zod';
import { checksumOf } from './checksum';
import { Refusal } from './refusal';

/** This is just below the length of the longest string that V8 can hold. */
export const MAX_PACKED_BYTES = 500 * 2 ** 20;

export const packedSchema = z.object({
  /** The number of bytes before compression. */
  bytes: z.int().min(0).max(MAX_PACKED_BYTES),
  checksum: z.string(),
  /** Raw DEFLATE, in base64. */
  data: z.string(),
});

export type Packed = z.infer<typeof packedSchema>;

export function pack(bytes: Uint8Array): Packed {
  const data = fromByteArray(deflateSync(bytes, { level: 6, mem: 8 }));
  return { bytes: bytes.length, checksum: checksumOf(`${bytes.length} ${data}`), data };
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
