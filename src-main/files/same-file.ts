import { type BigIntStats, statSync } from 'node:fs';
import { storedPath } from './stored-name';

/** Whether two paths lead to one existing file or folder, by any link or spelling. */
export function isSameFile(first: string, second: string): boolean {
  return isSameEntry(statsOf(first), statsOf(second));
}

/** Some network disks number every file 0, which then identifies nothing. */
export function isSameEntry(first: BigIntStats | undefined, second: BigIntStats | undefined): boolean {
  return first !== undefined && first.ino !== 0n && first.ino === second?.ino && first.dev === second.dev;
}

/** Follows links, and gives undefined for a path that cannot be reached. File numbers on Windows need 64 bits. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(storedPath(path), { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
