/** A saved run as text. A short run is plain JSON. A longer one keeps its head readable, and packs the rest. */

import { strFromU8, strToU8 } from 'fflate';
import { LimitError } from '../../base/job';
import { concatenated, jsonPieces } from '../../base/json-pieces';
import { finish, type Paced } from '../../base/paced';
import { MAX_PACKED_BYTES, packedSchema, packing, unpack } from '../../base/packing';
import { Refusal } from '../../base/refusal';
import type { SavedRun } from './saved-run';

const MOST_PLAIN_CHARACTERS = 64 * 2 ** 10;
/** A file and a request may have 128 MB, and this leaves a request room for its other parameters. */
export const MAX_RUN_CHARACTERS = 120 * 2 ** 20;

/** Throws a `LimitError` rather than give a text that could not be opened again. */
export function savedRunText(run: SavedRun, most = MAX_RUN_CHARACTERS): string {
  return finish(writingRun(run, most));
}

/** Works like `savedRunText`. */
export function* writingRun(run: SavedRun, most = MAX_RUN_CHARACTERS): Paced<string> {
  const text =
    (yield* textWithin(run, most)) ??
    ('inputs' in run ? yield* textWithin({ ...run, present: undefined }, most) : undefined);
  if (text !== undefined) return text;
  const remedy = 'inputs' in run ? 'move the observer less often' : 'give the project a "horizon"';
  throw new LimitError('size', `this run is too large to save within ${most / 2 ** 20} MB; ${remedy}`);
}

export function parsedRunText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`this is not a saved run, or it is cut short: ${error instanceof Error ? error.message : error}`);
  }
}

/** Gives the whole run that a parsed text holds. */
export function unpackedRun(value: object): unknown {
  if (!('packed' in value)) return value;
  const packed = packedSchema.safeParse(value.packed).data;
  if (!packed) throw new Refusal('this run is damaged: its packed data is not whole');
  return parsedRunText(strFromU8(unpack(packed)));
}

function* textWithin(run: SavedRun, most: number): Paced<string | undefined> {
  const pieces = jsonPieces(run);
  let start = '';
  while (start.length <= Math.min(MOST_PLAIN_CHARACTERS, most)) {
    const piece = pieces.next();
    if (piece.done) return start;
    start += piece.value;
  }
  const packed = yield* packing(bytesOf(start, pieces));
  if (packed.bytes > MAX_PACKED_BYTES) return undefined;
  const { format, kind, world, project, seed, mode, time } = run;
  const head = JSON.stringify({ format, kind, world, project, seed, mode, time, packed: { ...packed, data: '' } });
  // The data comes last, and base64 needs no escapes.
  const text = concatenated([head.slice(0, -'"}}'.length), packed.data, '"}}']);
  return text.length <= most ? text : undefined;
}

function* bytesOf(start: string, rest: Iterable<string>): Generator<Uint8Array> {
  yield strToU8(start);
  for (const piece of rest) yield strToU8(piece);
}
