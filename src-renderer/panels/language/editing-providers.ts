/** The Monaco providers that change text. */
import type { editor, languages } from 'monaco-editor/editor';
import type { Completion, Completions, TextEdit } from '../../../src-main/engine/tools/language/analysis/results';
import { runCommand } from '../../shell/commands/registry';
import { type Monaco, rangeOf } from '../../shell/monaco/monaco';
import { useWorkspace } from '../../shell/project/store';
import { toast } from '../../shell/ui/toast';
import { openDocument } from '../../shell/workspace/documents';
import { applyEditsToFiles } from '../../shell/workspace/edits';
import { activeEditor } from '../editor/editors';
import { SCRIPT_FILE } from './client';
import { ALL_LANGUAGES, fileIn, PDDL_LANGUAGES, positionIn, request } from './requests';

const APPLY_EDITS = 'language.applyEdits';
const RENEW_LEVELS = 'language.renewLevels';

const ICONS: Record<Completion['kind'], keyof typeof languages.CompletionItemKind> = {
  type: 'Class',
  predicate: 'Function',
  function: 'Unit',
  action: 'Event',
  object: 'Constant',
  variable: 'Variable',
  keyword: 'Keyword',
  snippet: 'Snippet',
  key: 'Property',
  value: 'Value',
  file: 'File',
};

/** Applies edits through the workspace, so that edits to several files are one step of Undo. */
export function applyEverywhere(edits: TextEdit[]): Promise<void> {
  const files = new Set(edits.map(({ place }) => place.file));
  const editsOf = (file: string): (TextEdit['place'] & { text: string })[] =>
    edits.filter(({ place }) => place.file === file).map(({ place, text }) => ({ ...place, text }));
  return applyEditsToFiles(new Map([...files].map((file) => [file, editsOf(file)])));
}

function completionList(
  { languages }: Monaco,
  model: editor.ITextModel,
  { place, items, incomplete }: Completions,
): languages.CompletionList {
  const range = rangeOf(place);
  const quote = model.getValueInRange(range).startsWith('"') ? '"' : '';
  const suggestions = items.map(({ label, kind, detail, documentation, insert, continues }, index) => ({
    label: { label, description: detail },
    kind: languages.CompletionItemKind[ICONS[kind]],
    documentation,
    range,
    insertText: insert,
    insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
    filterText: quote + label + quote,
    sortText: String(index).padStart(4, '0'),
    command: continues
      ? { id: 'editor.action.triggerSuggest', title: 'Suggest' }
      : { id: 'editor.action.triggerParameterHints', title: 'Show parameters' },
  }));
  return { suggestions, incomplete };
}

function registerCompletion(monaco: Monaco): void {
  const register = (selector: string[], triggerCharacters: string[]): void =>
    void monaco.languages.registerCompletionItemProvider(selector, {
      triggerCharacters,
      async provideCompletionItems(model, position, _, token) {
        const completions = await request('complete', positionIn(model, position), token);
        return completions && completionList(monaco, model, completions);
      },
    });
  register(PDDL_LANGUAGES, ['(', '?', ':']);
  register(['json'], ['"', '(', '?']);
}

function registerRename({ languages }: Monaco): void {
  languages.registerRenameProvider(ALL_LANGUAGES, {
    async resolveRenameLocation(model, position, token) {
      const found = await request('prepareRename', positionIn(model, position), token);
      if (found && 'refusal' in found) throw new Error(found.refusal);
      // Monaco focuses its box after a fixed time, which fails where no frame has been drawn by then.
      setTimeout(() => activeEditor()?.render());
      return found && { range: rangeOf(found.place), text: model.getValueInRange(rangeOf(found.place)) };
    },
    async provideRenameEdits(model, position, newName, token) {
      const scripts = useWorkspace.getState().disk?.tree.filter(({ path }) => SCRIPT_FILE.test(path)) ?? [];
      await Promise.allSettled(scripts.map(({ path }) => openDocument(path)));
      const outcome = await request('rename', { ...positionIn(model, position), newName }, token);
      if (outcome && 'refusal' in outcome) toast(outcome.refusal, { tone: 'warning' });
      else if (outcome) {
        await applyEverywhere(outcome.edits);
        const { size } = new Set(outcome.edits.map(({ place }) => place.file));
        if (size > 1) toast(`Renamed in ${size} files, which are not saved yet.`, { tone: 'success' });
      }
      return { edits: [] };
    },
  });
}

export function registerEditing(monaco: Monaco): void {
  const { editor, languages } = monaco;
  registerCompletion(monaco);
  registerRename(monaco);
  editor.registerCommand(APPLY_EDITS, (_, edits: TextEdit[]) => applyEverywhere(edits));
  editor.registerCommand(RENEW_LEVELS, () => runCommand('abstraction.renew'));
  languages.registerCodeActionProvider(ALL_LANGUAGES, {
    async provideCodeActions(model, range, { markers }, token) {
      if (markers.length === 0) return undefined;
      const end = { endLine: range.endLineNumber, endColumn: range.endColumn };
      const fixes = await request('quickFixes', { ...positionIn(model, range.getStartPosition()), ...end }, token);
      const actions = (fixes ?? []).map(({ title, edits, command }, index) => ({
        title,
        kind: 'quickfix',
        isPreferred: index === 0,
        command: command ? { id: RENEW_LEVELS, title } : { id: APPLY_EDITS, title, arguments: [edits] },
      }));
      return { actions, dispose() {} };
    },
  });
  languages.registerDocumentFormattingEditProvider('pddl', {
    async provideDocumentFormattingEdits(model, _, token) {
      const outcome = await request('format', fileIn(model), token);
      if (outcome && 'edits' in outcome)
        return outcome.edits.map(({ place, text }) => ({ range: rangeOf(place), text }));
      if (outcome) toast(outcome.refusal, { tone: 'warning' });
      return [];
    },
  });
}
