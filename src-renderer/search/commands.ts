import type { Command } from '../commands/registry';
import { activeEditor } from '../editor/editors';
import { focusPanel } from '../frame/layout';
import { hasProject } from '../workspace/store';
import { useSearchQuery } from './store';

function findInFiles(): void {
  const editor = activeEditor();
  const selection = editor?.hasTextFocus() ? editor.getSelection() : undefined;
  const text = selection && editor?.getModel()?.getValueInRange(selection);
  if (text && !text.includes('\n')) useSearchQuery.setState({ text, isPattern: false });
  focusPanel('search');
}

export default [
  {
    id: 'search.find',
    title: 'Find in Files',
    menu: 'Edit',
    group: 'c-find',
    shortcut: 'Mod+Shift+F',
    enabled: hasProject,
    run: findInFiles,
  },
] satisfies Command[];
