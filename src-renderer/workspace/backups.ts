import { call } from '../bridge/call';
import { errorText, toast } from '../ui/toast';

type Unsaved = { text: string; base: string | undefined } | undefined;

/** The most typing that a crash can cost. */
const BACKUP_DELAY_MS = 200;

const waiting = new Map<string, { root: string; file: string; read(): Unsaved }>();
let timer: number | undefined;
let writing: Promise<string | undefined> = Promise.resolve(undefined);
let hasWarned = false;

/** Soon makes the file's backup hold what `read` then gives, or removes it where that is undefined. */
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

/** For when the user has agreed to lose what could not be kept. */
export function abandonBackups(): void {
  waiting.clear();
}

async function writeWaiting(): Promise<string | undefined> {
  let fault: string | undefined;
  for (const key of [...waiting.keys()]) {
    const entry = waiting.get(key);
    if (!entry) continue;
    const { root, file, read } = entry;
    let unsaved: Unsaved;
    try {
      unsaved = read();
      await (unsaved
        ? call('workspace.backUp', { root, file, ...unsaved })
        : call('workspace.dropBackup', { root, file }));
    } catch (error) {
      if (unsaved) {
        fault = errorText(error);
        continue;
      }
    }
    if (waiting.get(key) === entry) waiting.delete(key);
  }
  return fault;
}
