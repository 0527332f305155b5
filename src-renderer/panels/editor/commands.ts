import type { MenuName } from '../../../src-main/contract/app';
import { call, isMac } from '../../shell/bridge/call';
import type { Command } from '../../shell/commands/registry';
import { baseName } from '../../shell/project/paths';
import { dirtyFiles, documentState, hasProject } from '../../shell/project/store';
import { ask } from '../../shell/ui/dialog';
import { exportData } from '../../shell/ui/file-dialogs';
import { revertDocument, saveDocument } from '../../shell/workspace/disk';
import { textOf } from '../../shell/workspace/document';
import { openDocument } from '../../shell/workspace/documents';
import { openFile } from '../../shell/workspace/edits';
import { focusGroup, splitEditor, useTabs } from '../../shell/workspace/tabs';
import { closeTab } from './closing';
import { activeEditor, runEditorAction, toggleWordWrap, useWordWrap } from './editors';
import { hasFile, onFile } from './file-command';
import { undoOrRedo } from './undo';

function editorAction(
  menu: MenuName,
  group: string,
  name: string,
  title: string,
  action: string,
  shortcut: string,
): Command {
  return {
    id: `editor.${name}`,
    title,
    menu,
    group,
    shortcut,
    nativeShortcut: true,
    enabled: hasFile,
    run: () => runEditorAction(action),
  };
}

async function saveAll(): Promise<void> {
  for (const file of dirtyFiles()) await saveDocument(file);
}

async function saveCopy(file: string): Promise<void> {
  await exportData({ name: baseName(file), filters: [] }, textOf(await openDocument(file)));
}

async function revert(file: string): Promise<void> {
  if (documentState(file)?.missing) return closeTab(file, useTabs.getState().focused);
  if (await ask(`Revert ${file}?`, 'Its unsaved changes are replaced by what is on disk.', ['Revert']))
    revertDocument(file);
}

function showNeighbour(file: string, step: 1 | -1): Promise<void> {
  const { groups, focused } = useTabs.getState();
  const { files } = groups[focused];
  return openFile(files[(files.indexOf(file) + step + files.length) % files.length]);
}

function focusOtherGroup(): void {
  focusGroup(1 - useTabs.getState().focused);
  activeEditor()?.focus();
}

function selectAll(): void {
  if (activeEditor()?.hasTextFocus()) runEditorAction('editor.action.selectAll');
  else document.execCommand('selectAll');
}

const save = { menu: 'File', group: 'd-save' } as const;
// On macOS a field does not undo by itself, but waits for the app's command.
const history = { menu: 'Edit', group: 'a-history', worksInDialogs: true } as const;
const clipboard = { menu: 'Edit', group: 'b-clipboard', nativeShortcut: true } as const;
const tabs = { menu: 'Go', group: 'y-tabs' } as const;

export default [
  { ...save, id: 'editor.save', title: 'Save', shortcut: 'Mod+S', ...onFile(saveDocument) },
  { ...save, id: 'editor.saveAll', title: 'Save All', shortcut: 'Mod+Shift+S', enabled: hasProject, run: saveAll },
  { ...save, id: 'editor.saveCopy', title: 'Save a Copy…', ...onFile(saveCopy) },
  { ...save, id: 'editor.revert', title: 'Revert File…', ...onFile(revert) },
  {
    id: 'editor.close',
    title: 'Close Tab',
    menu: 'File',
    group: 'y-close',
    shortcut: 'Mod+W',
    ...onFile((file) => closeTab(file, useTabs.getState().focused)),
  },
  { ...history, id: 'edit.undo', title: 'Undo', shortcut: 'Mod+Z', run: () => undoOrRedo('undo') },
  { ...history, id: 'edit.redo', title: 'Redo', shortcut: 'Mod+Shift+Z', run: () => undoOrRedo('redo') },
  { ...clipboard, id: 'edit.cut', title: 'Cut', shortcut: 'Mod+X', run: () => call('app.perform', 'cut') },
  { ...clipboard, id: 'edit.copy', title: 'Copy', shortcut: 'Mod+C', run: () => call('app.perform', 'copy') },
  { ...clipboard, id: 'edit.paste', title: 'Paste', shortcut: 'Mod+V', run: () => call('app.perform', 'paste') },
  { ...clipboard, id: 'edit.selectAll', title: 'Select All', shortcut: 'Mod+A', run: selectAll },
  { ...editorAction('Edit', 'c-find', 'find', 'Find', 'actions.find', 'Mod+F'), nativeShortcut: false },
  editorAction(
    'Edit',
    'c-find',
    'replace',
    'Replace',
    'editor.action.startFindReplaceAction',
    isMac ? 'Mod+Alt+F' : 'Mod+H',
  ),
  editorAction('Edit', 'd-code', 'comment', 'Toggle Comment', 'editor.action.commentLine', 'Mod+/'),
  editorAction('Edit', 'd-code', 'suggest', 'Suggest', 'editor.action.triggerSuggest', 'Ctrl+Space'),
  editorAction('Edit', 'd-code', 'quickFix', 'Quick Fix…', 'editor.action.quickFix', 'Mod+.'),
  editorAction('Edit', 'd-code', 'rename', 'Rename Symbol…', 'editor.action.rename', 'F2'),
  {
    ...editorAction('Edit', 'd-code', 'format', 'Format Document', 'editor.action.formatDocument', 'Shift+Alt+F'),
    nativeShortcut: false,
  },
  editorAction('Go', 'b-code', 'goToSymbol', 'Go to Symbol…', 'editor.action.quickOutline', 'Mod+Shift+O'),
  editorAction('Go', 'b-code', 'goToLine', 'Go to Line…', 'editor.action.gotoLine', 'Ctrl+G'),
  editorAction('Go', 'b-code', 'goToDefinition', 'Go to Definition', 'editor.action.revealDefinition', 'F12'),
  editorAction('Go', 'b-code', 'goToReferences', 'Go to References', 'editor.action.goToReferences', 'Shift+F12'),
  editorAction('Go', 'b-code', 'nextProblem', 'Next Problem', 'editor.action.marker.nextInFiles', 'F8'),
  {
    ...tabs,
    id: 'editor.nextTab',
    title: 'Next Tab',
    shortcut: 'Ctrl+Tab',
    ...onFile((file) => showNeighbour(file, 1)),
  },
  {
    ...tabs,
    id: 'editor.previousTab',
    title: 'Previous Tab',
    shortcut: 'Ctrl+Shift+Tab',
    ...onFile((file) => showNeighbour(file, -1)),
  },
  {
    ...tabs,
    id: 'editor.otherGroup',
    title: 'Other Side of the Split',
    shortcut: 'Mod+Alt+\\',
    enabled: () => useTabs.getState().groups.length > 1,
    run: focusOtherGroup,
  },
  {
    id: 'editor.split',
    title: 'Split Editor',
    menu: 'View',
    group: 'v-layout',
    shortcut: 'Mod+\\',
    ...onFile(splitEditor),
  },
  {
    id: 'editor.wordWrap',
    title: 'Word Wrap',
    menu: 'View',
    group: 'v-layout',
    shortcut: 'Alt+Z',
    checked: useWordWrap.getState,
    run: toggleWordWrap,
  },
] satisfies Command[];
