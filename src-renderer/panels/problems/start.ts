import type { editor } from 'monaco-editor/editor';
import { fileOf, type Monaco, onMonaco, rangeOf } from '../../shell/monaco/monaco';
import { useDiagnostics } from '../../shell/workspace/diagnostics';

/** The editor draws no more than this many; Problems lists them all. */
const MOST_MARKERS = 500;

export default function start(): void {
  onMonaco((monaco) => {
    monaco.editor.onDidCreateModel((model) => mark(monaco, model));
    useDiagnostics.subscribe(() => {
      for (const model of monaco.editor.getModels()) mark(monaco, model);
    });
  });
}

function mark({ editor, MarkerSeverity, MarkerTag }: Monaco, model: editor.ITextModel): void {
  const file = fileOf(model.uri);
  const severities = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, hint: MarkerSeverity.Hint };
  const own = useDiagnostics.getState().diagnostics.filter((diagnostic) => diagnostic.file === file);
  const markers = own.slice(0, MOST_MARKERS).map((diagnostic) => ({
    ...rangeOf(diagnostic),
    severity: severities[diagnostic.severity],
    message: diagnostic.message,
    code: diagnostic.code,
    tags: diagnostic.code.startsWith('unused') ? [MarkerTag.Unnecessary] : [],
  }));
  editor.setModelMarkers(model, 'alibi', markers);
}
