import { create } from 'zustand';
import type { FolderSnapshot } from '../../../src-main/contract/workspace';
import type { ProjectSource, WorldKind } from '../../../src-main/engine/project/source/source';

export const PROJECT_FILE = 'alibi.json';

export interface DocumentState {
  /** The document has text that is not on disk. */
  dirty: boolean;
  /** The document's file has been deleted. */
  missing?: boolean;
  /** The text that its file was changed to on disk while the document had unsaved edits. */
  conflict?: string;
  /** Why the last save failed. */
  saveFault?: string;
  /** The file's encoding and line ends. They are known once the document has been shown. */
  format?: string;
}

export interface WorkspaceState {
  /** The open project's folder. It changes together with `source`. */
  root?: string;
  folderName?: string;
  /**
   * The project's files, with unsaved text over what is on disk. It follows typing after a pause, and stays the same
   * object until a text changes.
   */
  source?: ProjectSource;
  /** The last known kind that alibi.json named, or else planning. It changes together with `source`. */
  kind: WorldKind;
  disk?: FolderSnapshot;
  documents: ReadonlyMap<string, DocumentState>;
}

export const useWorkspace = create<WorkspaceState>(() => ({ kind: 'planning', documents: new Map() }));

export function hasProject(): boolean {
  return useWorkspace.getState().root !== undefined;
}

export function projectRoot(): string {
  const { root } = useWorkspace.getState();
  if (root === undefined) throw new Error('No project is open.');
  return root;
}

export function documentState(file: string): DocumentState | undefined {
  return useWorkspace.getState().documents.get(file);
}

export function dirtyFiles(): string[] {
  return [...useWorkspace.getState().documents].filter(([, { dirty }]) => dirty).map(([file]) => file);
}

/** Changes a document's state. Without `change`, it forgets the document. */
export function setDocumentState(file: string, change?: Partial<DocumentState>): void {
  const old = documentState(file);
  if (old && change && Object.entries(change).every(([key, value]) => old[key as keyof DocumentState] === value))
    return;
  const documents = new Map(useWorkspace.getState().documents);
  if (change) documents.set(file, { dirty: false, ...old, ...change });
  else documents.delete(file);
  useWorkspace.setState({ documents });
}
