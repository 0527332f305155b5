import { basename, join } from 'node:path';
import { parse } from 'jsonc-parser';
import type { FolderSnapshot, OpenedProject } from '../contract/workspace';
import { PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
import { isPddlFile } from '../files/bare-project';
import { FileError } from '../files/file-error';
import { type NamedFile, ownFiles } from '../files/outputs';
import { ProjectFiles } from '../files/project-files';
import { locate, type ProjectFolder, projectTree, readProjectSource } from '../files/project-folder';
import { isSameFile } from '../files/same-file';
import { type FolderWatcher, watchFolder } from '../files/watch-folder';
import { tellWindow } from './ipc';
import { backups, profile, updateProfile } from './profile';

const MAX_RECENT = 12;
const SETTLE_MS = 80;
/** Past this many entries only the top of the folder is watched, as when a file lies in a home folder. */
const MAX_WATCHED_ENTRIES = 1500;

let current: { path: string; files: ProjectFiles; watcher: FolderWatcher } | undefined;

export function openRoot(): string | undefined {
  return current?.files.root;
}

/** Returns the open project's files. Throws if `root` is not the open project. */
export function filesOf(root: string): ProjectFiles {
  if (current?.files.root !== root) throw new Error('that project is not open');
  return current.files;
}

/** The files that make up the open project, as the disk has them. */
export function openFiles(): NamedFile[] {
  if (!current) return [];
  const { root, source, fault } = snapshot(current.files.root);
  return fault === undefined ? ownFiles({ root, source }) : [];
}

export async function openProject(given: string): Promise<OpenedProject> {
  const { root: found, source, chosen } = await findProject(given);
  const root = await rootWithBackups(found);
  const path = chosen && source.bare ? join(root, chosen) : root;
  const tree = projectTree(root);
  void current?.watcher.close();
  current = { path, files: new ProjectFiles(root), watcher: announceChanges(root, tree.length) };
  const others = profile.recent.filter((recent) => recent.path !== path);
  const recent = [{ path, root, name: nameOf(source) ?? basename(path) }, ...others].slice(0, MAX_RECENT);
  await updateProfile({ recent, reopen: true, hasRun: true });
  return { root, source, tree, chosen, folderName: basename(root), ...(await backups.list(root)) };
}

export async function closeProject(): Promise<void> {
  void current?.watcher.close();
  current = undefined;
  await updateProfile({ reopen: false });
}

export function snapshot(root: string): FolderSnapshot {
  const tree = projectTree(filesOf(root).root);
  // The PDDL file that was opened may since have been renamed.
  const path = tree.some((entry) => join(root, entry.path) === current?.path) ? current?.path : undefined;
  try {
    return { root, tree, source: readProjectSource(path ?? root).source };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { root, tree, source: { files: {} }, fault: error.message };
  }
}

async function findProject(given: string): Promise<ProjectFolder & { chosen?: string }> {
  try {
    const { root, source } = readProjectSource(given);
    const { chosen } = locate(given);
    if (!chosen || !source.bare || isPddlFile(chosen)) return { root, source, chosen };
    throw new FileError(given, `open a project's folder, its ${PROJECT_FILE} or a .pddl file`);
  } catch (error) {
    // A project that is gone or broken still opens, so that its unsaved text can be recovered.
    const root = profile.recent.find(({ path }) => path === given)?.root;
    if (root !== undefined && (await backups.count(root)) > 0) return { root, source: { files: {} } };
    throw error;
  }
}

/** Earlier versions kept backups under a folder's name in the case in which it was typed. */
async function rootWithBackups(root: string): Promise<string> {
  for (const { root: known } of profile.recent) {
    const isRespelled = known !== root && known.toLowerCase() === root.toLowerCase() && isSameFile(known, root);
    if (isRespelled && (await backups.count(known)) > 0) return known;
  }
  return root;
}

function announceChanges(root: string, entries: number): FolderWatcher {
  let timer: NodeJS.Timeout | undefined;
  return watchFolder(root, entries <= MAX_WATCHED_ENTRIES, () => {
    clearTimeout(timer);
    timer = setTimeout(() => tellWindow('workspace.touched', { root }), SETTLE_MS);
  });
}

function nameOf(source: ProjectSource): string | undefined {
  try {
    const { name } = parse(source.files[PROJECT_FILE]);
    return typeof name === 'string' ? name : undefined;
  } catch {
    return undefined;
  }
}
