import { z } from 'zod';

const MOST_TURNS = 1_000_000;

export const HORIZON_DEFAULTS = { together: 8, events: 10_000 };

const horizonSchema = z
  .strictObject({
    turns: z
      .int()
      .min(1)
      .max(MOST_TURNS)
      .describe(
        'For how many turns of level 1 the past is remembered. What lies further back is anchored and forgotten.',
      ),
    detailed: z
      .int()
      .min(0)
      .max(MOST_TURNS)
      .optional()
      .describe(
        'For how many turns of level 1 each turn gets an alibi of its own. Older ones are explained together. By default, all.',
      ),
    together: z
      .int()
      .min(2)
      .max(1000)
      .default(HORIZON_DEFAULTS.together)
      .describe('The most older turns that share one alibi.'),
    events: z
      .int()
      .min(0)
      .max(MOST_TURNS)
      .default(HORIZON_DEFAULTS.events)
      .describe(
        'How many kept events and outside changes from beyond the horizon stay on record. Older ones are counted.',
      ),
  })
  .refine(({ turns, detailed }) => (detailed ?? 0) <= turns, { message: 'must not exceed turns', path: ['detailed'] });

/** The key of alibi.json that bounds what a world remembers. */
export const horizonShape = {
  horizon: horizonSchema
    .optional()
    .describe('How much of the past is remembered and explained. By default, as much as fits into about 64 MB.'),
};

export type Horizon = z.infer<typeof horizonSchema>;
