import { pick } from '../commands/picker';
import type { Command } from '../commands/registry';
import { openFile } from '../workspace/edits';
import { hasProject, useWorkspace } from '../workspace/store';

async function goToFile(): Promise<void> {
  const files = useWorkspace.getState().disk?.tree.filter(({ isFolder }) => !isFolder) ?? [];
  const file = await pick(
    'Go to a file',
    files.map(({ path }) => ({ id: path, title: path })),
  );
  if (file) await openFile(file);
}

export default [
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
