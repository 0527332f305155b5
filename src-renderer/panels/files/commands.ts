import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { hasProject, useWorkspace } from '../../shell/project/store';
import { onFile } from '../editor/file-command';
import { newFile, newFolder, renameEntry, showFile, showInFolder, trashEntry } from './operations';

async function goToFile(): Promise<void> {
  const files = useWorkspace.getState().disk?.tree.filter(({ isFolder }) => !isFolder) ?? [];
  const file = await pick(
    'Go to a file',
    files.map(({ path }) => ({ id: path, title: path })),
  );
  if (file) await showFile(file);
}

const create = { menu: 'File', group: 'a-new', enabled: hasProject } as const;
const change = { menu: 'File', group: 'e-file' } as const;

export default [
  { ...create, id: 'files.newFile', title: 'New File…', shortcut: 'Mod+N', run: () => newFile('') },
  { ...create, id: 'files.newFolder', title: 'New Folder…', run: () => newFolder('') },
  { ...change, id: 'files.rename', title: 'Rename or Move File…', ...onFile(renameEntry) },
  { ...change, id: 'files.trash', title: 'Move File to Trash…', ...onFile(trashEntry) },
  { ...change, id: 'files.showInFolder', title: 'Show in File Manager', ...onFile(showInFolder) },
  {
    id: 'files.goTo',
    title: 'Go to File…',
    menu: 'Go',
    group: 'a',
    shortcut: 'Mod+P',
    enabled: hasProject,
    run: goToFile,
  },
] satisfies Command[];
