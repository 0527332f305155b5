/** The stored form of a game's recording. docs/reference/file-formats.md describes it. */

import { strToU8 } from 'fflate';
import { z } from 'zod';
import { LimitError } from '../engine/base/job';
import { pack } from '../engine/base/packing';
import { Refusal } from '../engine/base/refusal';
import { MAX_RUN_CHARACTERS, unpackedRun } from '../engine/world/saving/run-text';
import type { World } from '../engine/world/world';
import { checkSchema, type Entry, entrySchema, type Start, startSchema } from './journal-entries';

const RECORDING_FORMAT = 1;

const headSchema = z.object({ kind: z.literal('recording'), format: z.int().min(1) });
const bodySchema = z.object({ start: startSchema, entries: z.array(z.union([entrySchema, checkSchema])) });

export interface Recording {
  start: z.output<typeof startSchema>;
  entries: Entry[];
}

/** The `entries` are JSON texts. It throws a `LimitError` rather than give a text that could not be opened again. */
export function recordingText({ definition, time }: World, start: Start, entries: string[]): string {
  const packed = pack(strToU8(`{"start":${JSON.stringify(start)},"entries":[${entries.join()}]}`));
  const { kind: world, name: project } = definition;
  const text = JSON.stringify({ format: RECORDING_FORMAT, kind: 'recording', world, project, time, packed });
  if (text.length <= MAX_RUN_CHARACTERS) return text;
  throw new LimitError('size', `this recording is larger than ${MAX_RUN_CHARACTERS / 2 ** 20} MB`);
}

/** Throws a `Refusal` that says what is wrong with the text. */
export function readRecording(text: string): Recording {
  let value: object;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`this is not a recording, or it is cut short: ${(error as Error).message}`);
  }
  const head = headSchema.safeParse(value).data;
  if (!head) throw new Refusal("this is not a game's recording");
  if (head.format > RECORDING_FORMAT)
    throw new Refusal(
      `this recording has format ${head.format}, and this version of Alibi Studio reads only format ${RECORDING_FORMAT}`,
    );
  const body = bodySchema.safeParse(unpackedRun(value));
  if (body.success) return body.data;
  const [{ path, message }] = body.error.issues;
  throw new Refusal(`this recording is damaged at ${z.core.toDotPath(path)}: ${message}`);
}
