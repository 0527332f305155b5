import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { visit } from 'jsonc-parser';
import { isBinaryFile, kindOf, PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
import { findBarePair, isPddlFile } from './bare-project';
import { confinedPath, fileInside, pathInside, resolveLinks } from './confine';
import { FileError, fileError } from './file-error';
import { isFile, listTree, type TreeEntry } from './folder-tree';
import { listedCase, spellingOf } from './letter-case';
import { readBinaries } from './project-binaries';
import { readTextFile } from './read';
import { composedName, storedPath } from './stored-name';

export interface ProjectFolder {
  /** Absolute, with links followed. */
  root: string;
  source: ProjectSource;
}

/** Limits on the PDDL files and maps that a project holds without naming them. */
const MAX_SPARE_FILES = 200;
const MAX_SPARE_BYTES = 4 * 2 ** 20;
const MAX_SPARE_DEPTH = 3;
const MAP_FILE = /\.(txt|map|net\.xml)$/i;

/**
 * Reads the project at a folder, an alibi.json or a PDDL file; throws a `FileError` where there is none.
 * A named file that is missing or outside the folder is left out, for the loader to report at its place.
 */
export function readProjectSource(path: string): ProjectFolder {
  const { root, chosen } = locate(path);
  const named = filesOfProject(root);
  if (named.length > 0 && (!chosen || named.includes(chosen))) return { root, source: readNamed(root, named) };
  const bare = findBarePair(root, chosen);
  if (!bare && chosen) throw new FileError(path, 'no domain for this problem was found beside it');
  if (!bare) throw new FileError(path, `this folder has no ${PROJECT_FILE} and no PDDL domain`);
  return { root, source: { files: readFiles(root, Object.values(bare), 1), bare } };
}

/** The project's folder, and the file in it that was asked for, if any. A file belongs to the nearest project that names it. */
export function locate(path: string): { root: string; chosen?: string } {
  try {
    if (statSync(storedPath(path)).isDirectory()) return { root: listedCase(resolveLinks(resolve(path))) };
  } catch (error) {
    throw fileError(path, error);
  }
  const real = listedCase(resolveLinks(resolve(path)));
  for (let root = dirname(real), depth = 1; depth <= MAX_SPARE_DEPTH; root = dirname(root), depth++) {
    const named = filesOfProject(root);
    const chosen = spellingOf(root, named)((pathInside(root, real) as string).normalize());
    if (named.includes(chosen)) return { root, chosen };
  }
  return { root: dirname(real), chosen: composedName(basename(real), readdirSync(dirname(real))) };
}

function readNamed(root: string, named: string[]): ProjectSource {
  const texts = named.filter((file) => !isBinaryFile(file));
  const files = readFiles(root, texts, MAX_SPARE_DEPTH);
  const binaries = readBinaries(root, named.filter(isBinaryFile));
  return Object.keys(binaries).length > 0 ? { files, binaries } : { files };
}

/** alibi.json and what it may name; nothing where the folder has none. */
export function filesOfProject(root: string): string[] {
  if (!isFile(join(root, PROJECT_FILE))) return [];
  const named = namedFiles(readTextFile(confinedPath(root, PROJECT_FILE)).text);
  const maps = new Set(named.filter((file) => file !== PROJECT_FILE && /\.json$/i.test(file)));
  return [PROJECT_FILE, ...named, ...[...maps].flatMap((file) => filesOfMap(root, file))];
}

/** What the settings of a crowd or traffic project within the project may name. */
function filesOfMap(root: string, file: string): string[] {
  const path = fileInside(root, file);
  return path ? namedFiles(readTextFile(path).text).map((name) => posix.join(posix.dirname(file), name)) : [];
}

/** What a project's folder holds. A file that alibi.json names is spelled as it is there. */
export function projectTree(root: string): TreeEntry[] {
  try {
    return treeSpelledAs(root, filesOfProject(root));
  } catch (error) {
    // An alibi.json that cannot be read names nothing.
    if (error instanceof FileError) return listTree(root);
    throw error;
  }
}

function treeSpelledAs(root: string, named: string[], maxDepth?: number): TreeEntry[] {
  const spell = spellingOf(root, named);
  const tree = listTree(root, maxDepth);
  // Where the disk lists both spellings, they are two entries, even if one is a link to the other.
  const listed = new Set(tree.map(({ path }) => path));
  return tree.map(({ path, isFolder }) => ({ path: listed.has(spell(path)) ? path : spell(path), isFolder }));
}

/** Every string of alibi.json that could be a path, in its normal form. */
function namedFiles(settings: string): string[] {
  const paths: string[] = [];
  const onLiteralValue = (value: unknown): void => {
    if (typeof value === 'string') paths.push(posix.normalize(value.replaceAll('\\', '/')).normalize());
  };
  try {
    visit(settings, { onLiteralValue }, { allowTrailingComma: true });
  } catch {
    // Nested too deeply to walk, which the loader reports.
  }
  return paths;
}

function readFiles(root: string, named: string[], spareDepth: number): Record<string, string> {
  const files = new Map<string, string>();
  for (const file of new Set(named)) {
    const path = fileInside(root, file);
    if (path) files.set(file, readTextFile(path).text);
  }
  let bytesLeft = MAX_SPARE_BYTES;
  const hasMaps = kindOf({ files: Object.fromEntries(files) }) !== 'planning';
  const mayBeNamed = (file: string): boolean => isPddlFile(file) || (hasMaps && MAP_FILE.test(file));
  const spare = treeSpelledAs(root, named, spareDepth).filter(({ path }) => mayBeNamed(path) && !files.has(path));
  for (const { path: file } of spare.slice(0, MAX_SPARE_FILES)) {
    try {
      const path = confinedPath(root, file);
      const { size } = statSync(path);
      if (size > bytesLeft) continue;
      files.set(file, readTextFile(path).text);
      bytesLeft -= size;
    } catch {
      // The project does not need this file.
    }
  }
  return Object.fromEntries(files);
}
