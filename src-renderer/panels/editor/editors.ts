import type { editor } from 'monaco-editor/editor';
import { create } from 'zustand';
import { recall, remember } from '../../shell/bridge/preferences';
import { useTabs } from '../../shell/workspace/tabs';

export const EDITOR_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12.5,
  lineHeight: 20,
  tabSize: 2,
  minimap: { enabled: false },
  padding: { top: 8 },
  lineNumbersMinChars: 3,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  overviewRulerBorder: false,
  stickyScroll: { enabled: false },
  fixedOverflowWidgets: true,
  wrappingIndent: 'indent',
  links: false,
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  wordBasedSuggestions: 'off',
  dropIntoEditor: { enabled: false },
  'semanticHighlighting.enabled': true,
};

export const useWordWrap = create<boolean>(() => recall('wordWrap') === true);

export function toggleWordWrap(): void {
  useWordWrap.setState((wraps) => !wraps, true);
  remember('wordWrap', useWordWrap.getState());
}

/** The editor of each group that shows a file. */
export const editors = new Map<number, editor.IStandaloneCodeEditor>();

export function activeEditor(): editor.IStandaloneCodeEditor | undefined {
  return editors.get(useTabs.getState().focused);
}

/** Runs one of Monaco's actions, such as `editor.action.rename`, in the active editor. */
export function runEditorAction(action: string): void {
  activeEditor()?.focus();
  activeEditor()?.trigger('menu', action, undefined);
}
