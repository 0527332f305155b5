import type { Command } from '../../shell/commands/registry';
import { focusPanel } from '../../shell/frame/layout';
import { hasProject } from '../../shell/project/store';
import { activeEditor } from '../editor/editors';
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
