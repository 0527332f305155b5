import { call } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { loadMonaco } from '../../shell/monaco/monaco';
import { isWithin } from '../../shell/project/paths';
import { fileMentions } from '../../shell/project/settings';
import { dirtyFiles, documentState, projectRoot, useWorkspace } from '../../shell/project/store';
import { ask } from '../../shell/ui/dialog';
import { askText } from '../../shell/ui/text-dialog';
import { showError, toast } from '../../shell/ui/toast';
import { discardDocument, inDiskQueue, reread } from '../../shell/workspace/disk';
import { type Document, textOf } from '../../shell/workspace/document';
import { createDocument, documents } from '../../shell/workspace/documents';
import { changeSettings, createFile, openFile } from '../../shell/workspace/edits';
import { removeTab, renameTab } from '../../shell/workspace/tabs';

export async function newFile(folder: string): Promise<void> {
  const initial = `${folder && `${folder}/`}untitled.pddl`;
  const name = await askText({
    title: 'New file',
    label: 'Name',
    initial,
    verb: 'Create',
    submit: (typed) => createFile(pathOf(typed), ''),
  });
  if (name) await openFile(pathOf(name));
}

/** Opens a text file in the editor. For an image or a model, it shows where the world uses it. */
export async function showFile(file: string): Promise<void> {
  const { source, kind } = useWorkspace.getState();
  if (!Object.hasOwn(source?.binaries ?? {}, file)) return openFile(file);
  showPanel(kind === 'planning' ? 'preview' : 'map');
  toast(`${file} is no text. It shows in the ${kind === 'planning' ? 'Preview' : 'Map'}.`);
}

export async function newFolder(folder: string): Promise<void> {
  const initial = `${folder && `${folder}/`}folder`;
  await askText({
    title: 'New folder',
    label: 'Name',
    initial,
    verb: 'Create',
    submit: (typed) => createFile(pathOf(typed)),
  });
}

export async function renameEntry(path: string): Promise<void> {
  await askText({
    title: `Rename or move ${path}`,
    label: 'Name',
    initial: path,
    verb: 'Rename',
    submit: (typed) => move(path, pathOf(typed)),
  });
}

export async function trashEntry(path: string): Promise<void> {
  const root = projectRoot();
  const unsaved = dirtyFiles().filter((file) => isWithin(file, path));
  const warnings = [
    fileMentions(useWorkspace.getState()).some(({ file }) => isWithin(file, path)) && 'The project needs it to run.',
    unsaved.length > 0 && `The unsaved changes to ${unsaved.join(', ')} will be lost.`,
    'You can restore it from the trash.',
  ];
  if (!(await ask(`Move ${path} to the trash?`, warnings.filter(Boolean).join(' '), ['Move to Trash']))) return;
  await inDiskQueue(async () => {
    await call('workspace.trash', { root, file: path });
    for (const document of documentsWithin(path)) {
      removeTab(document.file);
      discardDocument(document);
    }
    await reread();
  });
}

export function showInFolder(path: string): Promise<void> {
  return call('workspace.showInFolder', { root: projectRoot(), file: path });
}

/** Moves a file or folder. Its unsaved text, its tabs and its name in alibi.json all follow. */
async function move(path: string, to: string): Promise<void> {
  if (to === path) return;
  const root = projectRoot();
  const monaco = await loadMonaco();
  const moved = (file: string): string => to + file.slice(path.length);
  await inDiskQueue(async () => {
    const covered = documentsWithin(path).find(({ file }) => documentState(moved(file))?.missing);
    if (covered) throw new Error(`A tab holds the only text of ${moved(covered.file)}. Save or close it first.`);
    await call('workspace.rename', { root, file: path, to });
    for (const document of documentsWithin(path)) {
      const inTheWay = documents.get(moved(document.file));
      if (inTheWay) discardDocument(inTheWay);
      renameTab(document.file, moved(document.file));
      createDocument(monaco, moved(document.file), textOf(document), document.base);
      discardDocument(document);
    }
    await reread();
  });
  const mentions = fileMentions(useWorkspace.getState()).filter(({ file }) => isWithin(file, path));
  if (mentions.length > 0)
    await changeSettings(mentions.map((mention) => ({ path: mention.path, value: moved(mention.file) }))).catch(
      showError,
    );
}

function documentsWithin(path: string): Document[] {
  return [...documents.values()].filter(({ file }) => isWithin(file, path));
}

function pathOf(typed: string): string {
  const parts = typed
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
  if (parts.includes('..')) throw new Error("A name must stay inside the project's folder.");
  if (parts.length === 0 || parts.some((part) => part.startsWith('.')))
    throw new Error('A name that starts with a dot would be hidden.');
  const path = parts.join('/');
  if (dirtyFiles().includes(path) && !useWorkspace.getState().disk?.tree.some((entry) => entry.path === path)) {
    throw new Error(`A tab holds unsaved text for ${path}. Save or close it first.`);
  }
  return path;
}
