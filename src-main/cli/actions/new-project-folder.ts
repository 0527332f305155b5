import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROJECT_FILE } from '../../engine/project/source/source';
import { pathWithin } from '../../files/confine';
import { FileError, fileError } from '../../files/file-error';
import { readBytes, readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';

/** By path from the folder. */
export type FolderContent = Record<string, string | Uint8Array>;

/** The files that the folder lacks, alibi.json last. One that it has with other content ends the command. */
export function filesToWrite(folder: string, files: FolderContent): [name: string, content: string | Uint8Array][] {
  return Object.entries(files)
    .filter(([name, content]) => {
      const path = join(folder, name);
      if (!existsSync(path)) return true;
      if (name !== PROJECT_FILE && holds(path, content)) return false;
      throw new FileError(path, 'this file exists and is not overwritten; choose another folder for --out');
    })
    .sort(([first], [second]) => Number(first === PROJECT_FILE) - Number(second === PROJECT_FILE));
}

export async function writeNewFiles(folder: string, files: FolderContent): Promise<void> {
  for (const [name, content] of filesToWrite(folder, files)) await writeInto(folder, name, content);
}

export async function writeInto(folder: string, name: string, content: string | Uint8Array): Promise<void> {
  const path = pathWithin(folder, name);
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw fileError(dirname(path), error);
  }
  await saveFile(path, content);
}

function holds(path: string, content: string | Uint8Array): boolean {
  return typeof content === 'string'
    ? readTextFile(path).text === content
    : Buffer.compare(readBytes(path), content) === 0;
}
