import type { OpenedProject } from '../../../src-main/contract/workspace';
import { call } from '../bridge/call';
import { showPanel } from '../frame/layout';
import { loadMonaco } from '../monaco/monaco';
import { summaryOf } from '../project/settings';
import { overlaySource, writtenKind } from '../project/source';
import { dirtyFiles, PROJECT_FILE, useWorkspace } from '../project/store';
import { ask, cancelDialogs } from '../ui/dialog';
import { dismissToasts, toast } from '../ui/toast';
import { abandonBackups, flushBackups } from './backups';
import { clearDiagnostics } from './diagnostics';
import { inDiskQueue, reread } from './disk';
import { createDocument, disposeDocument, documents } from './documents';
import { clearHistory } from './history';
import { keepAllWork } from './keeping';
import { addTab, restoreTabs } from './tabs';

/**
 * Opens a folder, an alibi.json or a PDDL file. The unsaved text and directed runs of the project that was open are
 * kept until that project is opened again.
 */
export function openProject(path: string): Promise<void> {
  return inDiskQueue(async () => {
    if (!(await keepWork())) return;
    const project = await call('workspace.open', { path });
    await (project.root === useWorkspace.getState().root ? reread() : enter(project));
    for (const { path, isNewer } of project.setAside) {
      const cause = isNewer ? 'was written by a newer version of Alibi Studio' : 'is damaged';
      toast(`A backup of unsaved text ${cause}, and cannot be read. It is kept as ${path}`, { tone: 'error' });
    }
    for (const file of Object.values(project.source.bare ?? {})) addTab(file);
    if (!project.chosen) return;
    addTab(project.chosen, { activate: true });
    showPanel('editor');
  });
}

export function closeProject(): Promise<void> {
  return inDiskQueue(async () => {
    if (!(await keepWork())) return;
    await call('workspace.close');
    await leave();
    useWorkspace.setState({
      root: undefined,
      folderName: undefined,
      source: undefined,
      disk: undefined,
      kind: 'planning',
    });
  });
}

/** Resolves with whether the project may be left. */
async function keepWork(): Promise<boolean> {
  const fault = await keepAllWork();
  return (
    !fault ||
    (await ask('Some of your work cannot be kept', fault, ['Stay Here', 'Leave and Lose It'])) === 'Leave and Lose It'
  );
}

async function leave(): Promise<void> {
  // Typing may have gone on while the next project was read.
  await flushBackups();
  abandonBackups();
  // What they say and offer is about the project that is left.
  cancelDialogs();
  dismissToasts();
  const unsaved = dirtyFiles();
  if (unsaved.length > 0)
    toast(
      `Unsaved text in ${unsaved.join(', ')} is kept, and returns when you open ${useWorkspace.getState().folderName} again.`,
    );
  restoreTabs(undefined, [], []);
  for (const file of [...documents.keys()]) disposeDocument(file);
  clearHistory();
  clearDiagnostics();
}

async function enter({ backups, setAside: _aside, folderName, chosen: _, ...disk }: OpenedProject): Promise<void> {
  await leave();
  const source = overlaySource(
    disk.source,
    backups.map(({ file, text }) => [file, text]),
  );
  useWorkspace.setState({ root: disk.root, folderName, disk, source, kind: writtenKind(source) ?? 'planning' });
  const { firstWritten, problem } = summaryOf(useWorkspace.getState());
  const first = source.bare ? [] : [firstWritten, problem, PROJECT_FILE];
  const present = disk.tree.map(({ path }) => path);
  restoreTabs(
    disk.root,
    present,
    first.filter((file) => file !== undefined),
  );
  // The window can be used meanwhile. Only the documents wait for Monaco to load.
  const monaco = await loadMonaco();
  for (const { file, text, base } of backups) createDocument(monaco, file, text, base);
  await reread();
  const recovered = dirtyFiles();
  if (recovered.length === 0) return;
  addTab(recovered[0], { activate: true });
  toast(`Unsaved text is back in ${recovered.join(', ')}.`);
}
