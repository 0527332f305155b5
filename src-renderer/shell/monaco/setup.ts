import 'monaco-editor/features/register.all';
import 'monaco-editor/editor/browser/coreCommands';
import 'monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands';
import 'monaco-editor/editor/contrib/semanticTokens/browser/documentSemanticTokens';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import { useTheme } from '../theme/theme';
import { registerPddl } from './pddl-language';
import { editorTheme } from './theme';

export function setUpMonaco(): typeof monaco {
  Object.assign(globalThis, {
    MonacoEnvironment: {
      getWorker: (_: string, label: string) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
    },
  });
  registerPddl(monaco.languages);
  // The engine reports the faults of alibi.json, so Monaco's own would only repeat them.
  jsonDefaults.setDiagnosticsOptions({
    validate: false,
    allowComments: true,
    trailingCommas: 'ignore',
    enableSchemaRequest: false,
  });
  monaco.editor.registerLinkOpener({ open: () => true });
  // These keys belong to the app's own commands.
  const { KeyCode, KeyMod } = monaco;
  monaco.editor.addKeybindingRules([
    { keybinding: KeyCode.F1, command: '-editor.action.quickCommand' },
    { keybinding: KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.Enter, command: '-editor.action.insertLineBefore' },
  ]);
  applyTheme();
  useTheme.subscribe(applyTheme);
  void document.fonts.load('1em "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());
  return monaco;
}

function applyTheme(): void {
  const { theme } = useTheme.getState();
  monaco.editor.defineTheme(`studio-${theme}`, editorTheme(theme));
  monaco.editor.setTheme(`studio-${theme}`);
}
