import type { IPosition, IRange, Uri } from 'monaco-editor/editor';
import { fileOf, onMonaco } from '../../shell/monaco/monaco';
import { openFile } from '../../shell/workspace/edits';
import { trackTyping } from './undo';

export default function start(): void {
  trackTyping();
  onMonaco((monaco) => monaco.editor.registerEditorOpener({ openCodeEditor }));
}

/** Follows Go to Definition and its like into another file. */
function openCodeEditor(_: unknown, uri: Uri, target?: IRange | IPosition): boolean {
  const file = fileOf(uri);
  if (file === undefined) return false;
  const start =
    target && ('lineNumber' in target ? target : { lineNumber: target.startLineNumber, column: target.startColumn });
  const range = start && {
    line: start.lineNumber,
    column: start.column,
    endLine: start.lineNumber,
    endColumn: start.column,
  };
  void openFile(file, { range });
  return true;
}
