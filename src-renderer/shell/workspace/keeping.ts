/** The work that must be on disk before a project is left or the app quits. */
import { flushBackups } from './backups';

/** Resolves when its work is on disk, or with the reason why it is not. */
type Keeper = () => Promise<string | undefined>;

const keepers = new Map<string, Keeper>([['Unsaved text', flushBackups]]);

/** `work` names what it keeps, at the start of a sentence. */
export function addKeeper(work: string, keep: Keeper): void {
  keepers.set(work, keep);
}

/** Resolves when all work is on disk, or with a line for each part that is not. */
export async function keepAllWork(): Promise<string | undefined> {
  const faults = await Promise.all([...keepers].map(([work, keep]) => keep().then((why) => why && `${work}: ${why}`)));
  return faults.filter(Boolean).join('\n') || undefined;
}
