import { rename } from 'node:fs/promises';
import { errorCode } from './file-error';

/** What Windows answers while a virus scanner or an indexer has one of the files open. */
const HELD_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const PATIENCE_MS = 10_000;
const LONGEST_WAIT_MS = 200;

/** Renames a file or folder. On Windows it tries again for some seconds while another program holds it. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let wait = 10; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isHeld = process.platform === 'win32' && HELD_CODES.includes(errorCode(error) ?? '');
      if (!isHeld || Date.now() > deadline) throw error;
    }
    await new Promise((resume) => setTimeout(resume, wait));
  }
}
