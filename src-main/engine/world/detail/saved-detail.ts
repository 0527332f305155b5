import { z } from 'zod';

const time = z.number().min(0);
const share = z.number().min(0).max(1);
const level = z.int().min(1);

/** What the observer had made of a region, in every format that has sites. */
export const savedAttentionShape = {
  importance: share,
  recentImportance: share.default(0),
  memory: z.object({ strength: share, time }),
  reading: z.object({ distance: z.number().optional(), visibility: z.number(), centrality: share.optional() }),
  ceiling: level.optional(),
};

/** A `RegionDetail` in a saved run. */
export const savedDetailSchema = z.object({
  level,
  observedLevel: level,
  pinnedLevel: level.optional(),
  focusLimit: z.int().min(0).optional(),
  /** The observer's attention when its gaze last changed, and the gaze since. */
  attention: z.object({ strength: share, time, gaze: share, weighedAt: time }).optional(),
  ...savedAttentionShape,
});

export const choicesSchema = z.array(
  z.object({
    review: z.int().min(0),
    time,
    site: z.string(),
    ceiling: level.optional(),
    focusLimit: z.int().min(0).optional(),
    paused: z.literal(true).optional(),
    reach: share.optional(),
  }),
);

/** The budget and the record of choices in a saved run. */
export const savedChoicesShape = {
  budget: z.number().min(0).optional(),
  reviews: z.int().min(0),
  choices: choicesSchema,
  reach: share.optional(),
};

export type SavedDetail = z.infer<typeof savedDetailSchema>;
export type SavedChoices = z.infer<z.ZodObject<typeof savedChoicesShape>>;
