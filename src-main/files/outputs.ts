/** The check that comes before any work whose result is written to a file that the user names. */
import { accessSync, constants, fstatSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isRecording } from '../api/recording-start';
import { PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
import { resolveLinks } from './confine';
import { FileError, fileError } from './file-error';
import { filesOfProject, locate, type ProjectFolder } from './project-folder';
import { readStart } from './read';
import { RUN_START, RUN_START_BYTES } from './run-start';
import { isSameEntry, isSameFile, statsOf } from './same-file';

/** A `source` is what a designer writes or draws, and a `result` can be made again from a project. */
export type FileKind = 'run' | 'recording' | 'source' | 'result';

export interface NamedFile {
  /** An option that was not given has no path, and is passed over. */
  path: string | undefined;
  /** What a message calls the file, such as `the file of --script`. */
  role: string;
  /** The default is `result`. */
  kind?: FileKind;
}

const STANDARD_OUTPUT = 1;
const SOURCE_NAME = /(^alibi\.json|\.(pddl|script|map|(net|rou|trips)\.xml(\.gz)?|gltf|glb))$/i;
const OWN_FILE = "one of the project's own files";

/** The file that an option of a command names. */
export function fileOfOption(option: string, path: string | undefined, kind?: FileKind): NamedFile {
  return { path, role: `the file of ${option}`, kind };
}

/** The files that make up a project. PDDL files and maps that merely lie in its folder are not among them. */
export function ownFiles({ root, source }: ProjectFolder): NamedFile[] {
  return namesIn(root, source).map((file) => ({ path: join(root, file), role: OWN_FILE }));
}

/** The kind of file that the studio offers to write under this name. */
export function kindByName(name: string): FileKind {
  if (name.endsWith('.run.json')) return 'run';
  return SOURCE_NAME.test(basename(name)) ? 'source' : 'result';
}

/**
 * Throws a `FileError` for an output that would replace an input, another of the outputs, a file that any project
 * names, or a saved run, recording or source file while it is not one itself. A saved run may replace the one that it went on from.
 */
export function requireNoLoss(outputs: NamedFile[], inputs: NamedFile[]): void {
  for (const [index, output] of outputs.entries()) {
    const { path, kind } = output;
    // A device or a pipe is written to, and never replaced.
    if (path === undefined || statsOf(path)?.isFile() === false) continue;
    const others = [...inputs.filter((input) => input.kind !== 'run' || kind !== 'run'), ...outputs.slice(0, index)];
    const other = others.find((each) => each.path !== undefined && isSameTarget(path, each.path));
    const loss = other?.role ?? whatItHolds(path, kind);
    if (loss) throw new FileError(path, `this is ${loss}, so nothing was written; choose another name or folder`);
  }
}

/** Does what `requireNoLoss` does, and also throws for an output that cannot be written where it is to go. */
export function checkOutputs(outputs: NamedFile[], inputs: NamedFile[]): void {
  for (const { path } of outputs) if (path !== undefined) requireWritable(path);
  requireNoLoss(outputs, inputs);
}

function namesIn(root: string, { bare, binaries = {} }: ProjectSource): string[] {
  return bare ? Object.values(bare) : [...filesOfProject(root), ...Object.keys(binaries)];
}

/** Two files that do not exist yet count as one if their names differ only in case, as they are on many disks. */
function isSameTarget(first: string, second: string): boolean {
  if (statsOf(first) || statsOf(second)) return isSameFile(first, second) || realPath(first) === realPath(second);
  return realPath(first).normalize().toLowerCase() === realPath(second).normalize().toLowerCase();
}

function realPath(path: string): string {
  try {
    return resolveLinks(resolve(path));
  } catch {
    return path;
  }
}

/** Says what an existing file is, if an output of this kind must not replace it. */
function whatItHolds(path: string, kind: FileKind | undefined): string | undefined {
  const stats = statsOf(path);
  const real = realPath(path);
  if (basename(real).toLowerCase() === PROJECT_FILE && kind !== 'source') return 'the name of a project file';
  if (!stats) return undefined;
  if (!path.startsWith('/dev/') && isSameEntry(stats, standardOutputStats())) return 'where standard output goes';
  if (stats.size === 0n) return undefined;
  const start = readStart(real, RUN_START_BYTES);
  if (RUN_START.test(start)) return kind === 'run' ? undefined : 'a saved run';
  if (isRecording(start)) return kind === 'recording' ? undefined : "a game's recording";
  const owner = projectThatNames(real);
  if (owner !== undefined) return `a file of the project in ${owner}`;
  return kind !== 'source' && kindByName(real) === 'source' ? 'a source file' : undefined;
}

function standardOutputStats() {
  try {
    return fstatSync(STANDARD_OUTPUT, { bigint: true });
  } catch {
    return undefined;
  }
}

function projectThatNames(path: string): string | undefined {
  try {
    const { root, chosen = '' } = locate(path);
    return filesOfProject(root).includes(chosen) ? root : undefined;
  } catch {
    // An alibi.json that cannot be read names nothing.
    return undefined;
  }
}

function requireWritable(path: string): void {
  const stats = statsOf(path);
  if (stats?.isDirectory()) throw new FileError(path, 'this is a folder, not a file');
  if (stats && !stats.isFile()) return;
  try {
    const real = resolveLinks(resolve(path));
    accessSync(dirname(real), constants.W_OK);
    if (stats) accessSync(real, constants.W_OK);
  } catch (error) {
    throw fileError(path, error);
  }
}
