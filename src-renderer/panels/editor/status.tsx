import type { ReactNode } from 'react';
import { runCommand } from '../../shell/commands/registry';
import type { StatusItem } from '../../shell/frame/status-bar';
import { useWorkspace } from '../../shell/project/store';
import { activeFile, useTabs } from '../../shell/workspace/tabs';

function CursorAndFormat(): ReactNode {
  const file = useTabs(activeFile);
  const cursor = useTabs((state) => state.cursor);
  const format = useWorkspace(({ documents }) => documents.get(file ?? '')?.format);
  if (file === undefined || !cursor) return null;
  return (
    <>
      <button type="button" className="status-item" title="Go to Line" onClick={() => runCommand('editor.goToLine')}>
        Ln {cursor.line}, Col {cursor.column}
      </button>
      <span className="status-item" title="The file's encoding and line ends, which saving keeps">
        {format}
      </span>
    </>
  );
}

export default [{ id: 'cursor', side: 'right', order: 100, component: CursorAndFormat }] satisfies StatusItem[];
