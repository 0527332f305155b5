import { readFileSync } from 'node:fs';
import { z } from 'zod';

const PROFILE_FORMAT = 1;

const profileSchema = z.object({
  format: z.literal(PROFILE_FORMAT),
  /** Newest first. */
  recent: z.array(z.object({ path: z.string(), root: z.string(), name: z.string() })).default([]),
  /** Whether the first of `recent` was open at the end. */
  reopen: z.boolean().default(false),
  hasRun: z.boolean().default(false),
  projectsFolder: z.string().optional(),
  theme: z.enum(['dark', 'light', 'system']).default('dark'),
  window: z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() }).optional(),
});

/** What the app remembers between starts. */
export type Profile = z.infer<typeof profileSchema>;

/** Gives the defaults for one that is missing, damaged or newer. A newer one must be left untouched. */
export function readProfile(path: string): { profile: Profile; isNewer: boolean } {
  let isNewer = false;
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8'));
    isNewer = stored.format > PROFILE_FORMAT;
    return { profile: profileSchema.parse(stored), isNewer };
  } catch {
    return { profile: profileSchema.parse({ format: PROFILE_FORMAT }), isNewer };
  }
}
