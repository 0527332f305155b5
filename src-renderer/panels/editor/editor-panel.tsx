import './editor.css';
import { FileCode } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { runCommand } from '../../shell/commands/registry';
import { useWorkspace } from '../../shell/project/store';
import { Banner, Button, EmptyState } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { saveDocument } from '../../shell/workspace/disk';
import { documents, loadFormat } from '../../shell/workspace/documents';
import { focusGroup, removeTab, useTabs } from '../../shell/workspace/tabs';
import { CodeView } from './code-view';
import { ConflictView } from './conflict-view';
import { TabStrip } from './tab-strip';

export default function EditorPanel(): ReactNode {
  const groups = useTabs((state) => state.groups);
  const focused = useTabs((state) => state.focused);
  if (groups[0].active === undefined) {
    return (
      <EmptyState
        icon={FileCode}
        title="No file is open"
        action={<Button onClick={() => runCommand('files.goTo')}>Go to File…</Button>}
      >
        Choose a level or the problem in Files to edit it.
      </EmptyState>
    );
  }
  return (
    <div className="editor-groups">
      {groups.map((group, index) => (
        <div
          key={index === 0 ? 'first' : 'second'}
          className="editor-group"
          data-active={index === focused}
          onFocusCapture={() => focusGroup(index)}
          onPointerDownCapture={() => focusGroup(index)}
        >
          <TabStrip group={group} index={index} />
          {group.active !== undefined && <DocumentView group={index} file={group.active} />}
        </div>
      ))}
    </div>
  );
}

function DocumentView({ group, file }: { group: number; file: string }): ReactNode {
  const state = useWorkspace((workspace) => workspace.documents.get(file));
  useEffect(() => {
    loadFormat(file).catch((error) => {
      if (documents.has(file)) return;
      showError(error);
      removeTab(file);
    });
  }, [file]);
  const model = documents.get(file)?.model;
  if (!state || !model) return null;
  if (state.conflict !== undefined) return <ConflictView file={file} model={model} diskText={state.conflict} />;
  const save = (label: string): ReactNode => <Button onClick={() => saveDocument(file)}>{label}</Button>;
  return (
    <>
      {state.saveFault && (
        <Banner
          tone="error"
          actions={
            <>
              {save('Try Again')}
              <Button onClick={() => runCommand('editor.saveCopy')}>Save a Copy…</Button>
            </>
          }
        >
          Could not save {state.saveFault}. Your text is still here, and the old file is untouched.
        </Banner>
      )}
      {state.missing && !state.saveFault && (
        <Banner tone="warning" actions={save('Save It Again')}>
          {file} is no longer on disk.
        </Banner>
      )}
      <CodeView group={group} file={file} model={model} />
    </>
  );
}
