import { z } from 'zod';
import { Refusal } from '../../base/refusal';
import { readRunFile } from '../../base/run-file';
import { point } from '../../regions/map/schema';

export const SPATIAL_RUN_FORMAT = 1;
export const MAX_SAVED_RUN_CHARACTERS = 64 * 2 ** 20;
export const MAX_SAVED_TICKS = 100_000_000;

const tick = z.int().min(0).max(MAX_SAVED_TICKS);
const reading = z.union([z.enum(['path', 'away']), z.object({ at: point, heading: z.number() })]);
const order = z.object({
  tool: z.string(),
  body: z.int().min(0).optional(),
  at: point.optional(),
  amount: z.number().optional(),
});

function isInOrder(entries: { tick: number }[]): boolean {
  return entries.every((entry, index) => entry.tick >= (entries[index - 1]?.tick ?? 0));
}

/** A run is a pure function of its project and its inputs, so those are all that is saved. */
const schema = z.object({
  format: z.literal(SPATIAL_RUN_FORMAT),
  kind: z.literal('run'),
  world: z.string(),
  project: z.string(),
  /** Of the settings and files that the run came from. */
  fingerprint: z.string(),
  seed: z.int().min(0),
  mode: z.enum(['full', 'adaptive']),
  tickSeconds: z.number().positive().max(1),
  tick,
  endTick: tick,
  readings: z.array(z.object({ tick, reading })).refine(isInOrder, 'expected rising ticks'),
  orders: z.array(z.object({ tick, order, text: z.string() })).refine(isInOrder, 'expected rising ticks'),
});

export type SavedSpatialRun = z.infer<typeof schema>;

/** Throws a `Refusal` unless the text is a sound run of that kind of world. */
export function readSpatialRun(text: string, world: string): SavedSpatialRun {
  if (text.length > MAX_SAVED_RUN_CHARACTERS)
    throw new Refusal(`this run passes the limit of ${MAX_SAVED_RUN_CHARACTERS / 2 ** 20} MB`);
  const saved = readRunFile(text, world, SPATIAL_RUN_FORMAT, schema);
  const last = Math.max(saved.tick, saved.readings.at(-1)?.tick ?? 0, saved.orders.at(-1)?.tick ?? 0);
  if (last > saved.endTick) throw new Refusal('this run is damaged at endTick: something happens after it');
  return saved;
}
