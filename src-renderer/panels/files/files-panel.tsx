import './files.css';
import { ChevronDown, ChevronRight, FilePlus, FolderOpen, FolderPlus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { call } from '../../shell/bridge/call';
import { baseName, folderOf } from '../../shell/project/paths';
import { useWorkspace } from '../../shell/project/store';
import { Banner, EmptyState, IconButton, Spacer, Toolbar } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { showError } from '../../shell/ui/toast';
import { useDiagnostics } from '../../shell/workspace/diagnostics';
import { activeFile, useTabs } from '../../shell/workspace/tabs';
import { FileLabel } from '../editor/file-label';
import { newFile, newFolder, renameEntry, showFile, showInFolder, trashEntry } from './operations';
import { type TreeRow, treeRows } from './tree';

export default function FilesPanel(): ReactNode {
  const disk = useWorkspace((state) => state.disk);
  const folderName = useWorkspace((state) => state.folderName);
  return (
    <>
      <Toolbar label="Files">
        <strong className="files-name truncate" title={disk?.root}>
          {folderName}
        </strong>
        <IconButton icon={FilePlus} label="New File…" onClick={() => newFile('')} />
        <IconButton icon={FolderPlus} label="New Folder…" onClick={() => newFolder('')} />
      </Toolbar>
      {disk?.fault && <Banner tone="error">{disk.fault}</Banner>}
      {disk?.tree.length ? (
        <Tree />
      ) : (
        <EmptyState icon={FolderOpen} title="The folder is empty">
          Add a file with the button above, or open another project.
        </EmptyState>
      )}
    </>
  );
}

function Tree(): ReactNode {
  const entries = useWorkspace((state) => state.disk?.tree);
  const active = useTabs(activeFile);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => treeRows(entries ?? [], expanded), [entries, expanded]);
  useEffect(() => {
    const folders = active?.split('/').map((_, index, parts) => parts.slice(0, index).join('/')) ?? [];
    setExpanded((old) => new Set([...old, ...folders]));
  }, [active]);

  const toggle = (path: string): void =>
    setExpanded(new Set(expanded.has(path) ? [...expanded].filter((other) => other !== path) : [...expanded, path]));
  const onRowKey = (event: KeyboardEvent, row: TreeRow, moveTo: (key: string) => void): void => {
    const { key } = event;
    const { path, isFolder } = row;
    if (key === 'F2') void renameEntry(path);
    else if (key === 'Delete' || (key === 'Backspace' && event.metaKey)) trashEntry(path).catch(showError);
    else if (key === 'ContextMenu' || (key === 'F10' && event.shiftKey)) showMenu(row).catch(showError);
    else if (isFolder && key === (expanded.has(path) ? 'ArrowLeft' : 'ArrowRight')) toggle(path);
    else if (key === 'ArrowLeft' && row.depth > 0) moveTo(folderOf(path));
    else return;
    event.preventDefault();
  };
  return (
    <RowList
      label="Project files"
      role="tree"
      rows={rows}
      keyOf={({ path }) => path}
      followKey={active}
      onActivate={({ path, isFolder }) => (isFolder ? toggle(path) : showFile(path))}
      onRowKey={onRowKey}
      rowProps={(row) => ({
        title: row.path,
        'aria-label': baseName(row.path),
        'aria-level': row.depth + 1,
        'aria-expanded': row.isFolder ? expanded.has(row.path) : undefined,
        onContextMenu: () => showMenu(row).catch(showError),
      })}
      render={(row) => <EntryView row={row} isExpanded={expanded.has(row.path)} />}
    />
  );
}

function EntryView({ row: { path, isFolder, depth }, isExpanded }: { row: TreeRow; isExpanded: boolean }): ReactNode {
  const isDirty = useWorkspace(({ documents }) => documents.get(path)?.dirty);
  const worst = useDiagnostics(({ diagnostics }) => diagnostics.find(({ file }) => file === path)?.severity);
  const Chevron = isExpanded ? ChevronDown : ChevronRight;
  return (
    <span className="files-entry" style={{ marginLeft: depth * 12 }} data-severity={worst}>
      {isFolder ? (
        <>
          <span className="ui-file-icon">
            <Chevron size={14} />
          </span>
          <span className="truncate">{baseName(path)}</span>
        </>
      ) : (
        <FileLabel file={path} />
      )}
      <Spacer />
      {isDirty && <span className="ui-dirty-dot" title="Unsaved" />}
    </span>
  );
}

async function showMenu({ path, isFolder }: TreeRow): Promise<void> {
  const folder = isFolder ? path : folderOf(path);
  const items = [
    { title: 'New File…', group: 'new', run: () => newFile(folder) },
    { title: 'New Folder…', group: 'new', run: () => newFolder(folder) },
    { title: 'Rename or Move…', group: 'change', shortcut: 'F2', run: () => renameEntry(path) },
    { title: 'Move to Trash…', group: 'change', shortcut: 'Delete', run: () => trashEntry(path) },
    { title: 'Show in File Manager', group: 'show', run: () => showInFolder(path) },
  ];
  const entries = items.map(({ title, group, shortcut }) => ({ id: title, title, group, shortcut, enabled: true }));
  const chosen = await call('app.chooseFromMenu', entries);
  await items.find(({ title }) => title === chosen)?.run();
}
