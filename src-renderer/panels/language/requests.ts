/** What all Monaco providers share. */
import type { CancellationToken, editor, IMarkdownString, IPosition } from 'monaco-editor/editor';
import type { Args } from '../../../src-main/contract/contract';
import type { TextPosition } from '../../../src-main/engine/tools/language/analysis/results';
import { fileOf } from '../../shell/monaco/monaco';
import { ask, type LanguageAnswer, type Question, reportUnlessStopped } from './client';

export const PDDL_LANGUAGES = ['pddl', 'pddl-plan'];
export const ALL_LANGUAGES = [...PDDL_LANGUAGES, 'json'];

/** A model that is not a project file gets an empty name, of which the worker knows nothing. */
export function fileIn(model: editor.ITextModel): { file: string } {
  return { file: fileOf(model.uri) ?? '' };
}

export function positionIn(model: editor.ITextModel, { lineNumber, column }: IPosition): TextPosition {
  return { ...fileIn(model), line: lineNumber, column };
}

/** Asks the language worker. Resolves with undefined if the editor no longer wants the answer. */
export function request<Q extends Question>(
  question: Q,
  args: Args<`language.${Q}`>,
  token: CancellationToken,
): Promise<LanguageAnswer<Q> | undefined> {
  const cancelled = new AbortController();
  const listening = token.onCancellationRequested(() => cancelled.abort());
  return ask(question, args, cancelled.signal)
    .catch(reportUnlessStopped)
    .finally(() => listening.dispose());
}

/** Escapes Markdown, so that users' comments and names are shown as they are written. */
export function plainMarkdown(text: string): IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') };
}
