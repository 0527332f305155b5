import { call } from '../bridge/call';
import { errorText, toast } from '../ui/toast';

type Unsaved = { text: string; base: string | undefined } | undefined;

/** A crash can lose at most this much typing. */
const BACKUP_DELAY_MS = 200;

const waiting = new Map<string, { root: string; file: string; read(): Unsaved }>();
let timer: number | undefined;
let writing: Promise<string | undefined> = Promise.resolve(undefined);
let hasWarned = false;

/**
 * After a short delay, writes what `read` then returns to the file's backup. If that is undefined, the backup is
 * removed.
 */
export function keepBackup(root: string, file: string, read: () => Unsaved): void {
  waiting.set(`${root}/${file}`, { root, file, read });
  timer ??= window.setTimeout(async () => {
    const fault = await flushBackups();
    if (fault && !hasWarned) toast(`Unsaved text cannot be kept safe from a crash: ${fault}`, { tone: 'error' });
    hasWarned = fault !== undefined;
  }, BACKUP_DELAY_MS);
}

/** Resolves when every backup is on disk, or with the reason why one is not. */
export function flushBackups(): Promise<string | undefined> {
  clearTimeout(timer);
  timer = undefined;
  writing = writing.then(writeWaiting);
  return writing;
}

/** Drops the backups that are still to be written. Call it when the user has agreed to lose them. */
export function abandonBackups(): void {
  waiting.clear();
}

/** Writes the waiting backups, and any that are added meanwhile. One that fails waits for the next flush. */
async function writeWaiting(): Promise<string | undefined> {
  const failed: typeof waiting = new Map();
  let fault: string | undefined;
  for (const [key, entry] of waiting) {
    const { root, file, read } = entry;
    const unsaved = read();
    waiting.delete(key);
    failed.delete(key);
    try {
      await (unsaved
        ? call('workspace.backUp', { root, file, ...unsaved })
        : call('workspace.dropBackup', { root, file }));
    } catch (error) {
      if (!unsaved) continue;
      fault = errorText(error);
      failed.set(key, entry);
    }
  }
  for (const [key, entry] of failed) waiting.set(key, entry);
  return failed.size > 0 ? fault : undefined;
}
