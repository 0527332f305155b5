import type { editor } from 'monaco-editor/editor';
import { tokenColour } from '../theme/theme';

/** For each design token, this lists the Monarch tokens and semantic token types that take its colour. */
const SYNTAX: Record<`--${string}`, string[]> = {
  '--text': ['', 'identifier', 'enumMember'],
  '--text-faint': ['delimiter'],
  '--syntax-comment': ['comment'],
  '--syntax-section': ['keyword.section'],
  '--syntax-keyword': ['keyword', 'keyword.json', 'operator'],
  '--syntax-variable': ['variable', 'parameter'],
  '--syntax-type': ['type'],
  '--syntax-predicate': ['predicate', 'function', 'string.key.json'],
  '--syntax-action': ['action', 'method', 'namespace'],
  '--syntax-literal': ['number', 'property', 'string', 'string.value.json'],
};

const SURFACES: Record<`--${string}`, string[]> = {
  '--bg-panel': [
    'editor.background',
    'editorGutter.background',
    'editorStickyScroll.background',
    'peekViewResult.background',
  ],
  '--bg-raised': ['editorWidget.background', 'menu.background', 'quickInput.background', 'peekViewTitle.background'],
  '--bg-sunken': ['input.background', 'peekViewEditor.background', 'peekViewEditorGutter.background'],
  '--bg-hover': ['editor.lineHighlightBackground', 'list.hoverBackground'],
  '--bg-selected': ['list.activeSelectionBackground', 'menu.selectionBackground', 'editorBracketMatch.background'],
  '--border': ['editorIndentGuide.background1', 'editorStickyScroll.border', 'scrollbar.shadow'],
  '--border-strong': [
    'editorWidget.border',
    'editorIndentGuide.activeBackground1',
    'editorBracketMatch.border',
    'menu.border',
  ],
  '--text': [
    'editor.foreground',
    'editorLineNumber.activeForeground',
    'list.activeSelectionForeground',
    'menu.selectionForeground',
  ],
  '--text-faint': [
    'editorLineNumber.foreground',
    'editorLineNumber.dimmedForeground',
    ...[1, 2, 3].map((depth) => `editorBracketHighlight.foreground${depth}`),
  ],
  '--accent': [
    'focusBorder',
    'editorCursor.foreground',
    'peekView.border',
    'list.highlightForeground',
    'list.focusHighlightForeground',
  ],
  '--error': ['editorError.foreground'],
  '--warning': ['editorWarning.foreground'],
};

/** The editor's theme, from the design tokens as they are now. */
export function editorTheme(theme: 'dark' | 'light'): editor.IStandaloneThemeData {
  const coloured = (table: Record<string, string[]>): [string, string][] =>
    Object.entries(table).flatMap(([token, names]) =>
      names.map((name): [string, string] => [name, tokenColour(token as `--${string}`)]),
    );
  return {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    // Monaco numbers a theme's colours. With only our own, both themes number them alike, so tokens keep their colours
    // when the theme changes.
    inherit: false,
    rules: coloured(SYNTAX).map(([token, foreground]) => ({ token, foreground })),
    colors: Object.fromEntries(coloured(SURFACES)),
  };
}
