/** What a game's journal is made of. Recordings store these forms, and an attached studio is sent them. */

import { fromByteArray, toByteArray } from 'base64-js';
import { z } from 'zod';
import { isModelFile, kindOf, type ProjectSource } from '../engine/project/source/source';
import type { WorldEvent } from '../engine/regions/events';
import { choicesSchema } from '../engine/world/detail/saved-detail';
import type { World } from '../engine/world/world';

const bytes = z.strictObject({ base64: z.base64() }).transform(({ base64 }) => toByteArray(base64));

/** A project's files as JSON can hold them. */
export const jsonFilesSchema = z.record(
  z.string(),
  z.union([z.string(), bytes], 'expected the text of a file, or { "base64": its bytes }'),
);

export type JsonFiles = z.input<typeof jsonFilesSchema>;

/** A planning world runs without its 3D models, so they are left out. */
export function jsonFilesOf(source: ProjectSource): JsonFiles {
  const keepsModels = kindOf(source) !== 'planning';
  const binaries = Object.entries(source.binaries ?? {}).filter(([path]) => keepsModels || !isModelFile(path));
  return {
    ...source.files,
    ...Object.fromEntries(binaries.map(([path, content]) => [path, { base64: fromByteArray(content) }])),
  };
}

/** How to open a world that stands where the game's did. */
export const startSchema = z.object({ files: jsonFilesSchema, options: z.record(z.string(), z.unknown()) });

export type Start = z.input<typeof startSchema>;

export const entrySchema = z.object({
  /** The name of a call that moved the clock or gave the world an input. */
  call: z.string(),
  params: z.record(z.string(), z.unknown()),
  /** The choices that rested on measured time and were made during it. */
  choices: choicesSchema.optional(),
  /** The message with which it failed. */
  error: z.string().optional(),
  /** It is set where an attached studio made the call. */
  byStudio: z.literal(true).optional(),
});

/** A digest of what has happened since the last one, by which a copy notices that it runs differently. */
export const checkSchema = z.object({ check: z.int() });

export type CallEntry = z.infer<typeof entrySchema>;
export type Entry = CallEntry | z.infer<typeof checkSchema>;

const INFINITY_MARK = '\0infinity';

/** An entry as JSON. A distance may be infinite, which is written as a number that is too large to be anything else. */
export function entryText(entry: Entry): string {
  const text = JSON.stringify(entry);
  if (!text.includes('"distance":null')) return text;
  const marked = JSON.stringify(entry, (_, value) => (value === Number.POSITIVE_INFINITY ? INFINITY_MARK : value));
  return marked.replaceAll(JSON.stringify(INFINITY_MARK), '1e999');
}

/** Works out the checks. A game and its copy each have one, and give it the same things. */
export class RunDigest {
  private hash = 0;

  /** Takes in the turns among a call's result. */
  note(call: string, result: unknown): void {
    if (call !== 'advance' && call !== 'accept') return;
    for (const event of result as WorldEvent[]) {
      if (event.kind !== 'turn') continue;
      this.mix(`${event.turn.end}`);
      for (const { text } of event.turn.actions) this.mix(text);
    }
  }

  /** Gives the next check, and begins again. */
  take(world: World): number {
    this.mix(`${world.time} ${world.census()}`);
    const { hash } = this;
    this.hash = 0;
    return hash;
  }

  private mix(text: string): void {
    for (let index = 0; index < text.length; index++)
      this.hash = Math.imul(this.hash ^ text.charCodeAt(index), 0x01000193);
  }
}
