import { type editor, editor as monacoEditor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef } from 'react';
import { Banner, Button } from '../ui/kit';
import { resolveConflict, saveDocument } from '../workspace/disk';
import { EDITOR_OPTIONS } from './editors';

/** The file on disk against the unsaved text, which stays editable. */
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
      ignoreTrimWhitespace: false,
      renderOverviewRuler: false,
      hideUnchangedRegions: { enabled: true },
    });
    view.setModel({ original, modified: model });
    const releasing = model.onWillDispose(() => view.setModel(null));
    return () => {
      releasing.dispose();
      view.setModel(null);
      view.dispose();
      original.dispose();
    };
  }, [model, diskText]);

  const keepMine = (): void => {
    resolveConflict(file, 'editor');
    void saveDocument(file);
  };
  const actions = (
    <>
      <Button onClick={keepMine}>Keep Mine and Save</Button>
      <Button onClick={() => resolveConflict(file, 'disk')}>Take the Disk's</Button>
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
