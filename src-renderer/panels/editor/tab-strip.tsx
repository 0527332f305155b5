import { Columns2, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { baseName } from '../../shell/project/paths';
import { useWorkspace } from '../../shell/project/store';
import { IconButton } from '../../shell/ui/kit';
import { openFile } from '../../shell/workspace/edits';
import { type Group, splitEditor } from '../../shell/workspace/tabs';
import { closeTab } from './closing';
import { FileLabel } from './file-label';

export function TabStrip({ group, index }: { group: Group; index: number }): ReactNode {
  return (
    <div className="editor-strip">
      <div
        className="editor-tabs"
        role="tablist"
        aria-label="Open files"
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {group.files.map((file) => (
          <Tab key={file} file={file} group={index} isActive={file === group.active} />
        ))}
      </div>
      <IconButton icon={Columns2} label="Split Editor" onClick={splitEditor} />
    </div>
  );
}

function Tab({ file, group, isActive }: { file: string; group: number; isActive: boolean }): ReactNode {
  const state = useWorkspace(({ documents }) => documents.get(file));
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isActive) ref.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isActive]);
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    if (key === 'Enter' || key === ' ') void openFile(file);
    if (key === 'Delete') void closeTab(file, group);
    if (key === 'ArrowLeft') (currentTarget.previousElementSibling as HTMLElement | null)?.focus();
    if (key === 'ArrowRight') (currentTarget.nextElementSibling as HTMLElement | null)?.focus();
  };
  return (
    <div
      ref={ref}
      className="editor-tab"
      role="tab"
      tabIndex={isActive ? 0 : -1}
      title={file}
      aria-label={`${baseName(file)}${state?.dirty ? ', unsaved' : ''}`}
      aria-selected={isActive}
      data-missing={state?.missing}
      data-troubled={state?.conflict !== undefined || state?.saveFault !== undefined}
      onClick={({ target }) =>
        void ((target as Element).closest('.editor-close') ? closeTab(file, group) : openFile(file))
      }
      onAuxClick={({ button }) => button === 1 && void closeTab(file, group)}
      onKeyDown={onKeyDown}
    >
      <FileLabel file={file} name={file.endsWith('/alibi.json') ? file : undefined} />
      <span className="editor-close" title={`Close ${baseName(file)}`}>
        {state?.dirty && <span className="ui-dirty-dot" />}
        <X size={13} />
      </span>
    </div>
  );
}
