import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FileError } from '../../files/file-error';
import { isFolder, listTree } from '../../files/folder-tree';
import { listStarters, writeStarter } from '../../files/starters';
import { CommandFailure, type OutputOptions, printResult } from '../process/output';

export interface InitOptions extends OutputOptions {
  example: string;
  list?: boolean;
}

const RESOURCES = join(import.meta.dirname, '../../resources');

export async function init(folder: string, options: InitOptions): Promise<void> {
  const starters = [
    ...listStarters(RESOURCES, 'examples').map((each) => ({ ...each, key: basename(each.id) })),
    ...listStarters(RESOURCES, 'templates').map((each) => ({ ...each, key: `new-${basename(each.id)}` })),
  ];
  if (options.list) {
    const examples = starters.map(({ key, name, description }) => ({ example: key, name, description }));
    const width = Math.max(...starters.map(({ key }) => key.length));
    const lines = starters.map(({ key, name, description }) => `${key.padEnd(width)}  ${description || name}`);
    return printResult(options, { examples }, () => lines.join('\n'));
  }
  const starter = starters.find(({ key }) => key === options.example);
  if (!starter) {
    const keys = starters.map(({ key }) => key).join(', ');
    throw new CommandFailure(`there is no example "${options.example}"; there are: ${keys}`);
  }
  const source = join(RESOURCES, starter.id);
  const entries = listTree(source);
  if (isTaken(folder) && !isFolder(folder)) throw new FileError(folder, 'this is a file, not a folder');
  for (const entry of entries) {
    const path = join(folder, entry.path);
    if (isTaken(path) && !(entry.isFolder && isFolder(path)))
      throw new FileError(path, 'this exists already, so nothing was written; choose another folder');
  }
  await writeStarter(source, folder, starter.name);
  const files = entries.filter((entry) => !entry.isFolder).map(({ path }) => path);
  printResult(options, { folder, files }, () => `Wrote "${starter.name}" to ${folder}: ${files.join(', ')}.`);
}

/** Also by a link that leads nowhere, since writing would follow it. */
function isTaken(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}
