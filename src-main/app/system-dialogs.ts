/** The system's dialogs for files. Electron remembers no folder, and would start each of them in Downloads. */
import { dirname, join } from 'node:path';
import { app, dialog, type FileFilter, type OpenDialogOptions } from 'electron';
import { isFolder } from '../files/folder-tree';
import { openRoot } from './open-project';
import { profile, projectsFolder } from './profile';
import { mainWindow } from './window';

/** What is being chosen: a project, the folder for new projects, or a file that is read or written beside a project. */
type Purpose = 'project' | 'projects folder' | 'data';

/** Where a file was last read or written, and the project that was open then. */
let last: { root: string | undefined; folder: string } | undefined;

let openDialogs = 0;

export function isSystemDialogOpen(): boolean {
  return openDialogs > 0;
}

/** Gives undefined if the dialog is cancelled. */
export async function askForPath(purpose: Purpose, options: OpenDialogOptions): Promise<string | undefined> {
  const { filePaths } = await whileOpen(
    dialog.showOpenDialog(mainWindow(), { ...options, defaultPath: startFolder(purpose) }),
  );
  return purpose === 'data' ? remember(filePaths.at(0)) : filePaths.at(0);
}

/** Asks where to write a file, and offers `name` for it. Gives undefined if the dialog is cancelled. */
export async function askForNewPath(name: string, filters: FileFilter[]): Promise<string | undefined> {
  const { canceled, filePath } = await whileOpen(
    dialog.showSaveDialog(mainWindow(), {
      defaultPath: join(startFolder('data'), name),
      filters,
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    }),
  );
  return remember(canceled ? undefined : filePath);
}

function whileOpen<Answer>(answer: Promise<Answer>): Promise<Answer> {
  openDialogs++;
  return answer.finally(() => openDialogs--);
}

function remember(path: string | undefined): string | undefined {
  if (path) last = { root: openRoot(), folder: dirname(path) };
  return path;
}

function startFolder(purpose: Purpose): string {
  const wanted = {
    project: profile.recent.map(({ root }) => dirname(root)),
    'projects folder': [],
    data: [last?.root === openRoot() ? last?.folder : undefined, openRoot()],
  }[purpose];
  return (
    [...wanted, projectsFolder(), dirname(projectsFolder())].find((folder) => folder && isFolder(folder)) ??
    app.getPath('home')
  );
}
