import { watch as watchNatively } from 'node:fs';
import { basename } from 'node:path';
import { watch } from 'chokidar';
import { isHidden, MAX_TREE_DEPTH } from './folder-tree';

export interface FolderWatcher {
  close(): unknown;
}

/** Calls `onChange` whenever something in a folder may have changed. Unless `isDeep`, subfolders are not watched. */
export function watchFolder(root: string, isDeep: boolean, onChange: () => void): FolderWatcher {
  if (process.platform === 'win32') return watchWithOneHandle(root, isDeep, onChange);
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    depth: isDeep ? MAX_TREE_DEPTH : 0,
    ignored: (path) => path !== root && isHidden(basename(path)),
  });
  // Raw events include the changes that keep a file's time and size; `ready` covers those made while it started.
  return watcher.on('all', onChange).on('raw', onChange).on('ready', onChange).on('error', console.error);
}

/**
 * Windows refuses to rename or delete a folder while anything in it is open, and chokidar holds every subfolder open.
 * The system's own watch holds only the top.
 */
function watchWithOneHandle(root: string, isDeep: boolean, onChange: () => void): FolderWatcher {
  try {
    const watcher = watchNatively(root, { recursive: isDeep }, (_, path) => {
      if (!path?.split(/[\\/]/).some(isHidden)) onChange();
    });
    onChange();
    return watcher.on('error', console.error);
  } catch (error) {
    // The folder is gone, or its disk sends no events. The window still rereads it when it gains the focus.
    console.error(error);
    return { close: () => {} };
  }
}
