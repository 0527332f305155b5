import { join } from 'node:path';
import { app } from 'electron';
import { Backups } from '../files/backups';
import { type Profile, readProfile } from '../files/profile-file';
import { RunStore } from '../files/run-store';
import { saveFile } from '../files/save';

const path = join(app.getPath('userData'), 'profile.json');
const stored = readProfile(path);
let written: Promise<void> = Promise.resolve();

export const profile: Readonly<Profile> = stored.profile;
export const backups = new Backups(join(app.getPath('userData'), 'backups'));
export const runStore = new RunStore(join(app.getPath('userData'), 'runs'));

/** Resolves once the change is on disk. A failure to write is logged, as no work is lost with it. */
export function updateProfile(change: Partial<Profile>): Promise<void> {
  Object.assign(profile, change);
  if (!stored.isNewer)
    written = written.then(() => saveFile(path, JSON.stringify(profile, null, 2))).catch(console.error);
  return written;
}

/** Where new projects and copies of examples go. A profile given by `--user-data-dir` keeps them with it. */
export function projectsFolder(): string {
  if (profile.projectsFolder) return profile.projectsFolder;
  if (app.commandLine.hasSwitch('user-data-dir')) return join(app.getPath('userData'), 'projects');
  return join(app.getPath('documents'), app.name);
}
