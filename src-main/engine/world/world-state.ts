import { z } from 'zod';
import type { Observer } from '../regions/observer';
import { savedChoicesShape, savedDetailSchema } from './detail/saved-detail';
import { savedTravellersSchema } from './travel/saved-traveller';

const reading = z.object({
  site: z.string().optional(),
  distance: z.number().optional(),
  visibility: z.number(),
  centrality: z.number().optional(),
  focus: z.array(z.string()).optional(),
});

const viewpoint = z.object({
  at: z.tuple([z.number(), z.number()]).optional(),
  height: z.number().optional(),
  heading: z.number().optional(),
  pitch: z.number().optional(),
  range: z.number().min(0).optional(),
});

export const observerSchema: z.ZodType<Observer> = z.union([
  z.enum(['path', 'away']),
  viewpoint.extend({ readings: z.array(reading).optional(), others: z.array(viewpoint).optional() }),
]);

export const regionStateShape = { detail: savedDetailSchema.optional(), isHeld: z.boolean().optional() };

export const worldStateShape = {
  time: z.number().min(0),
  observer: observerSchema,
  ...savedChoicesShape,
  travellers: savedTravellersSchema,
};

/** All that a world itself holds of a run, as JSON data. `regions` are in the order of the world's own. */
export type WorldState = z.infer<z.ZodObject<typeof worldStateShape>> & {
  regions: (z.infer<z.ZodObject<typeof regionStateShape>> | undefined)[];
};
