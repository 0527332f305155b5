import './files.css';
import { ChevronDown, ChevronRight, FilePlus, FolderOpen, FolderPlus, Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { baseName, folderOf } from '../../shell/project/paths';
import { useWorkspace } from '../../shell/project/store';
import { below, isMenuKey, type MenuPoint, showContextMenu } from '../../shell/ui/context-menu';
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
    else if (isMenuKey(event))
      showMenu(below(event.currentTarget.querySelector('[data-cursor="true"]') ?? event.currentTarget), row);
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
        onContextMenu: (event) => showMenu(event, row),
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

function showMenu(at: MenuPoint, { path, isFolder }: TreeRow): void {
  const folder = isFolder ? path : folderOf(path);
  showContextMenu(at, baseName(path), [
    [
      { label: 'New file…', icon: FilePlus, run: () => newFile(folder) },
      { label: 'New folder…', icon: FolderPlus, run: () => newFolder(folder) },
    ],
    [
      { label: 'Rename or move…', icon: Pencil, run: () => renameEntry(path) },
      { label: 'Move to trash…', icon: Trash2, run: () => trashEntry(path) },
    ],
    [{ label: 'Show in file manager', icon: FolderOpen, run: () => showInFolder(path) }],
  ]);
}
