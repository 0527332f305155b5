import { type editor, editor as monacoEditor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef } from 'react';
import { Banner, Button } from '../../shell/ui/kit';
import { resolveConflict, saveDocument } from '../../shell/workspace/disk';
import { requestReveal, useTabs } from '../../shell/workspace/tabs';
import { EDITOR_OPTIONS } from './editors';

/** Compares the file on disk with the unsaved text, which stays editable. */
export function ConflictView({
  file,
  model,
  diskText,
}: {
  file: string;
  model: editor.ITextModel;
  diskText: string;
}): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const original = monacoEditor.createModel(diskText, model.getLanguageId());
    const view = monacoEditor.createDiffEditor(host.current as HTMLElement, {
      ...EDITOR_OPTIONS,
      renderGutterMenu: false,
      ignoreTrimWhitespace: false,
      renderOverviewRuler: false,
      hideUnchangedRegions: { enabled: true },
    });
    view.setModel({ original, modified: model });
    // This view has replaced the editor, maybe in the middle of typing.
    const { cursor } = useTabs.getState();
    if (cursor && document.activeElement === document.body) {
      view.setPosition({ lineNumber: cursor.line, column: cursor.column });
      view.focus();
    }
    const releasing = model.onWillDispose(() => view.setModel(null));
    return () => {
      releasing.dispose();
      view.setModel(null);
      view.dispose();
      original.dispose();
    };
  }, [model, diskText]);

  const choose = (winner: 'disk' | 'editor'): void => {
    resolveConflict(file, winner);
    requestReveal({ file, focus: true });
    if (winner === 'editor') void saveDocument(file);
  };
  const actions = (
    <>
      <Button onClick={() => choose('editor')}>Keep Mine and Save</Button>
      <Button onClick={() => choose('disk')}>Take the Disk's</Button>
    </>
  );
  return (
    <>
      <Banner tone="warning" actions={actions}>
        {file} changed on disk while you were editing it. Red is on disk, green is yours.
      </Banner>
      <div ref={host} className="editor-view" />
    </>
  );
}
