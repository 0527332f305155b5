import { z } from 'zod';
import type { commonShape } from '../../project/settings/schema-parts';

export const point = z.tuple([z.number(), z.number()]);

/** `range` and `fieldOfView` are the kind's defaults. */
export function observerSchema(range: number, fieldOfView: number) {
  return z
    .strictObject({
      range: z.number().positive().default(range).describe('How far the observer sees, in metres.'),
      fieldOfView: z.number().positive().max(360).default(fieldOfView).describe('In degrees; 360 sees all round.'),
      path: z
        .array(
          z.strictObject({
            time: z.number().min(0).describe('The world time at which the observer is here.'),
            at: point.describe('Metres from the top left.'),
            heading: z.number().optional().describe('Degrees from the x axis toward y; by default the way it moves.'),
          }),
        )
        .refine(
          (points) => points.every(({ time }, index) => time >= (points[index - 1]?.time ?? 0)),
          'expected rising times',
        )
        .default([])
        .describe('The observer moves evenly from point to point. Two points with one time make a jump.'),
      loop: z.boolean().default(false).describe('Starts the path again at its end.'),
    })
    .prefault({})
    .describe('What the observer sees, and its stored path.');
}

export type ObserverSettings = z.infer<ReturnType<typeof observerSchema>>;

/** The keys that every spatial kind has. */
export type SpatialSettings = z.infer<z.ZodObject<typeof commonShape>> & { kind: string; observer: ObserverSettings };
