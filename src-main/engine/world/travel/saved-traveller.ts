import { z } from 'zod';
import { MAX_TRAVELLERS } from '../../project/settings/sites-schema';
import { savedCall } from '../../regions/planning/formats/saved-call';

const time = z.number().min(0);

/** A traveller in a saved run. Sites go by name. */
const savedTravellerSchema = z.object({
  name: z.string(),
  site: z.string(),
  journey: z
    .object({
      from: z.string(),
      departs: time,
      arrives: time,
      car: z
        .object({
          id: z.int(),
          parked: z.object({ at: z.tuple([z.number(), z.number()]), heading: z.number() }).optional(),
        })
        .optional(),
      way: z.array(z.object({ site: z.string(), time })),
    })
    .optional(),
  since: time,
  bound: z.string().optional(),
  stop: z.int().min(0),
  facts: z.array(savedCall),
  values: z.array(z.tuple([savedCall, z.number()])),
  hindrance: z.object({ reason: z.string(), until: time }).optional(),
});

export const savedTravellersSchema = z.array(savedTravellerSchema).max(MAX_TRAVELLERS);

export type SavedTraveller = z.infer<typeof savedTravellerSchema>;
