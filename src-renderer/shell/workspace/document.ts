import type { editor } from 'monaco-editor/editor';

/** A project file's text in the editor's model, whether or not a tab shows it. */
export interface Document {
  root: string;
  file: string;
  model: editor.ITextModel;
  /** The text on disk that the edits started from. It is undefined if there was no file. */
  base: string | undefined;
}

export function textOf({ model }: Document): string {
  return model.getValue(undefined, true);
}
