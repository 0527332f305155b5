import { basename, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { parse } from 'jsonc-parser';
import type { FolderSnapshot, OpenedProject } from '../contract/workspace';
import { PROJECT_FILE, type ProjectSource } from '../engine/project/source/source';
import { isPddlFile } from '../files/bare-project';
import { FileError } from '../files/file-error';
import { isHidden, listTree, MAX_TREE_DEPTH } from '../files/folder-tree';
import { ProjectFiles } from '../files/project-files';
import { locate, type ProjectFolder, readProjectSource } from '../files/project-folder';
import { tellWindow } from './ipc';
import { backups, profile, updateProfile } from './profile';

const MAX_RECENT = 12;
const SETTLE_MS = 80;
/** Past this many entries only the top of the folder is watched, as when a file lies in a home folder. */
const MAX_WATCHED_ENTRIES = 1500;

let current: { path: string; files: ProjectFiles; watcher: FSWatcher } | undefined;

export function openRoot(): string | undefined {
  return current?.files.root;
}

/** Returns the open project's files. Throws if `root` is not the open project. */
export function filesOf(root: string): ProjectFiles {
  if (current?.files.root !== root) throw new Error('that project is not open');
  return current.files;
}

export async function openProject(given: string): Promise<OpenedProject> {
  const { root, source, chosen } = await findProject(given);
  const path = chosen && source.bare ? join(root, chosen) : root;
  const tree = listTree(root);
  void current?.watcher.close();
  current = { path, files: new ProjectFiles(root), watcher: watchFolder(root, tree.length) };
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
  const tree = listTree(filesOf(root).root);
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

function watchFolder(root: string, entries: number): FSWatcher {
  let timer: NodeJS.Timeout | undefined;
  const announce = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => tellWindow('workspace.touched', { root }), SETTLE_MS);
  };
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    depth: entries > MAX_WATCHED_ENTRIES ? 0 : MAX_TREE_DEPTH,
    ignored: (path) => path !== root && isHidden(basename(path)),
  });
  // Raw events include the changes that keep a file's time and size; `ready` covers those made while it started.
  return watcher.on('all', announce).on('raw', announce).on('ready', announce).on('error', console.error);
}

function nameOf(source: ProjectSource): string | undefined {
  try {
    const { name } = parse(source.files[PROJECT_FILE]);
    return typeof name === 'string' ? name : undefined;
  } catch {
    return undefined;
  }
}
