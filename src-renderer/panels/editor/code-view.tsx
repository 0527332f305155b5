import { type editor, editor as monacoEditor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { rangeOf } from '../../shell/monaco/monaco';
import { requestReveal, useTabs } from '../../shell/workspace/tabs';
import { EDITOR_OPTIONS, editors, useWordWrap } from './editors';

/** Where each model was last scrolled to, with its cursor and folds. */
const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

/** Lines past this one are not tokenized by force, because that could take long enough to be felt. */
const MAX_FORCED_LINE = 5000;

/**
 * Tokenizes the text up to the cursor. Monaco tokenizes in idle time, and neither closes a parenthesis nor indents on a
 * line that it has not reached.
 */
function tokenizeToCursor(view: editor.ICodeEditor): void {
  const model = view.getModel() as { tokenization?: { forceTokenization(line: number): void } } | null;
  const line = view.getPosition()?.lineNumber;
  if (line !== undefined && line <= MAX_FORCED_LINE) model?.tokenization?.forceTokenization(line);
}

export function CodeView({ group, file, model }: { group: number; file: string; model: editor.ITextModel }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();
  const wraps = useWordWrap();
  const isFocused = useTabs(({ focused }) => focused === group);
  const reveal = useTabs((state) =>
    state.focused === group && state.reveal?.file === file ? state.reveal : undefined,
  );

  useEffect(() => {
    const created = monacoEditor.create(host.current as HTMLElement, { ...EDITOR_OPTIONS, model: null });
    created.onWillChangeModel(() => {
      const leaving = created.getModel();
      if (leaving && !leaving.isDisposed()) viewStates.set(leaving, created.saveViewState());
    });
    // Monaco colours text in idle time, and a playing world may leave none. This colours the lines in view at once.
    const colour = (): void => queueMicrotask(() => created.handleInitialized?.());
    created.onDidChangeModel(colour);
    created.onDidChangeModelContent(colour);
    created.onKeyDown(() => tokenizeToCursor(created));
    editors.set(group, created);
    setView(created);
    return () => {
      editors.delete(group);
      created.dispose();
    };
  }, [group]);

  useEffect(() => {
    if (!view || model.isDisposed()) return;
    const hadFocus = view.hasTextFocus();
    view.setModel(model);
    view.updateOptions({ ariaLabel: `Text of ${file}` });
    view.restoreViewState(viewStates.get(model) ?? null);
    if (hadFocus) view.focus();
  }, [view, model, file]);

  useEffect(() => view?.updateOptions({ wordWrap: wraps ? 'on' : 'off' }), [view, wraps]);

  useEffect(() => {
    if (!view || !isFocused) return;
    const report = (): void => {
      const position = view.getPosition();
      useTabs.setState({ cursor: position ? { line: position.lineNumber, column: position.column } : undefined });
    };
    if (view.getModel() === model) report();
    const listening = view.onDidChangeCursorPosition(report);
    return () => listening.dispose();
  }, [view, isFocused, model]);

  useEffect(() => {
    if (!view || !reveal) return;
    if (reveal.range) {
      view.setSelection(rangeOf(reveal.range));
      view.revealRangeInCenterIfOutsideViewport(rangeOf(reveal.range), monacoEditor.ScrollType.Immediate);
    }
    if (reveal.focus) view.focus();
    requestReveal(undefined);
  }, [view, reveal]);

  return <div ref={host} className="editor-view" />;
}
