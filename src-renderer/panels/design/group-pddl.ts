import { call } from '../../shell/bridge/call';
import { pick } from '../../shell/commands/picker';
import { useWorkspace } from '../../shell/project/store';
import { ask } from '../../shell/ui/dialog';
import { exportData } from '../../shell/ui/file-dialogs';
import { textOf } from '../../shell/workspace/document';
import { openDocument } from '../../shell/workspace/documents';
import { changeFile, createFile, openFile } from '../../shell/workspace/edits';
import { currentSource, readDesign } from './store';

const FOLDER = 'pddl';

/** Returns the files of a group's PDDL: the domain, then the problem. */
async function filesOf(group: number): Promise<{ name: string; text: string }[]> {
  const { domain, problem } = await call(
    'design.groupPddl',
    { source: currentSource(), group },
    { label: 'Writing PDDL' },
  );
  const name = (await readDesign()).crowd?.settings.groups[group].name ?? '';
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase();
  return Object.entries({ domain, problem }).map(([part, text]) => ({ name: `${stem}-${part}.pddl`, text }));
}

/** Writes a group's PDDL into a folder of the project and opens it. It is a copy, which the run does not read. */
export async function openGroupPddl(group: number): Promise<void> {
  for (const { name, text } of await filesOf(group)) {
    const file = `${FOLDER}/${name}`;
    if (useWorkspace.getState().disk?.tree.some(({ path }) => path === file)) {
      const before = textOf(await openDocument(file));
      const question = [`Replace ${file}?`, 'It differs from what the group is planned with now.'] as const;
      if (before !== text && (await ask(...question, ['Replace']))) await changeFile(file, before, text);
    } else await createFile(file, text);
    await openFile(file);
  }
}

export async function exportGroupPddl(group: number): Promise<void> {
  for (const { name, text } of await filesOf(group))
    if (!(await exportData({ name, filters: [{ name: 'PDDL', extensions: ['pddl'] }] }, text))) return;
}

export async function withPickedGroup(act: (group: number) => Promise<void>): Promise<void> {
  const groups = (await readDesign()).crowd?.settings.groups ?? [];
  if (groups.length === 0) throw new Error('This crowd has no group yet. Add one in the Map.');
  const choices = groups.map(({ name, mode }, index) => ({ id: String(index), title: name, detail: mode }));
  const id = groups.length === 1 ? '0' : await pick('Choose a group', choices);
  if (id !== undefined) await act(Number(id));
}
