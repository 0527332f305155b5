import { z } from 'zod';
import { savedCall } from './saved-call';

const time = z.number().min(0);

/** What a game has asked of a site. It goes by name, so it outlasts an edit of the project. */
export const savedControlSchema = z.object({
  watches: z.array(z.object({ condition: z.string(), holds: z.boolean(), rises: z.int().min(0) })),
  goals: z.array(z.object({ agent: z.string(), goal: z.string(), keep: z.boolean(), holds: z.boolean() })),
  carriedOut: z.array(z.object({ action: z.string(), agents: z.array(z.string()).optional() })),
  pending: z.array(z.object({ agent: z.string(), action: savedCall, since: time })),
  cancelled: z.array(z.object({ agent: z.string(), action: savedCall, reason: z.string() })),
  barred: z.array(z.object({ agent: z.string(), action: savedCall, until: time })),
  /** The agents who wait for their bodies on the site's crowd map. One without an `action` is on its way to where the facts put it. */
  walks: z
    .array(z.object({ agent: z.string(), action: savedCall.optional(), since: time, busyUntil: time.optional() }))
    .optional(),
  /** The times at which each agent set out and arrived, by turns. */
  walked: z.array(z.object({ agent: z.string(), times: z.array(time) })).optional(),
});

export type SavedControl = z.infer<typeof savedControlSchema>;
