import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { errorCode, FileError, fileError } from './file-error';
import { isFile } from './folder-tree';
import { storedPath } from './stored-name';

/** The path as the disk spells it, with every link followed, also where its last parts do not exist yet. */
export function resolveLinks(path: string): string {
  try {
    return realpathSync(storedPath(path));
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(path) === path) throw fileError(path, error);
  }
  const folder = resolveLinks(dirname(path));
  const target = storedPath(join(folder, basename(path)));
  const isDanglingLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  return isDanglingLink ? resolveLinks(resolve(folder, readlinkSync(target))) : target;
}

/** The path of `path` from `root`, with `/` between its parts, or undefined where it lies outside. */
export function pathInside(root: string, path: string): string | undefined {
  const parts = relative(root, path).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? undefined : parts.join('/');
}

/** Where a project's file really is. Throws where its name, or a link on the way, leads out of the folder. */
export function confinedPath(root: string, file: string): string {
  const named = resolve(root, file);
  const real = pathInside(root, named) === undefined ? undefined : resolveLinks(named);
  if (real === undefined || pathInside(resolveLinks(root), real) === undefined) {
    throw new FileError(file, "lies outside the project's folder");
  }
  return real;
}

/** Where to write a file that a command names, in a folder that the user chose. A link there cannot send it elsewhere. */
export function pathWithin(folder: string, name: string): string {
  const path = join(folder, name);
  if (pathInside(resolveLinks(resolve(folder)), resolveLinks(resolve(path))) !== undefined) return path;
  throw new FileError(path, 'this is a link that leads out of the folder, so nothing was written to it');
}

/** The path of a plain file of the project, if there is one of that name. */
export function fileInside(root: string, file: string): string | undefined {
  try {
    const path = confinedPath(root, file);
    return isFile(path) ? path : undefined;
  } catch {
    return undefined;
  }
}
