import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { Backups } from '../files/backups';
import { saveFile } from '../files/save';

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
type Profile = z.infer<typeof profileSchema>;

const path = join(app.getPath('userData'), 'profile.json');
let isOurs = true;
let written: Promise<void> = Promise.resolve();

export const profile: Readonly<Profile> = readProfile();
export const backups = new Backups(join(app.getPath('userData'), 'backups'));

/** Resolves once the change is on disk. A failure to write is logged, as no work is lost with it. */
export function updateProfile(change: Partial<Profile>): Promise<void> {
  Object.assign(profile, change);
  if (isOurs) written = written.then(() => saveFile(path, JSON.stringify(profile, null, 2))).catch(console.error);
  return written;
}

/** Where new projects and copies of examples go. A profile given by `--user-data-dir` keeps them with it. */
export function projectsFolder(): string {
  if (profile.projectsFolder) return profile.projectsFolder;
  if (app.commandLine.hasSwitch('user-data-dir')) return join(app.getPath('userData'), 'projects');
  return join(app.getPath('documents'), app.name);
}

function readProfile(): Profile {
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8'));
    // A newer version's profile is left untouched.
    isOurs = !(stored.format > PROFILE_FORMAT);
    return profileSchema.parse(stored);
  } catch {
    return profileSchema.parse({ format: PROFILE_FORMAT });
  }
}
