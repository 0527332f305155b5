import type { ProjectSource } from '../engine/project/source/source';

/** A file of the open project. The root guards against a call that outlives its project. */
export interface FileRef {
  root: string;
  file: string;
}

export interface FolderSnapshot {
  root: string;
  source: ProjectSource;
  tree: { path: string; isFolder: boolean }[];
  /** Why `source` is empty, where the folder no longer reads as a project. */
  fault?: string;
}

export interface DiskFile {
  /** With `\n` for every line end. */
  text: string;
  /** For people, as `UTF-8 with BOM · CRLF`. */
  format: string;
}

export interface Backup {
  file: string;
  text: string;
  /** What the file held when the edits began; absent where there was no file. */
  base?: string;
}

export interface FoundBackups {
  backups: Backup[];
  /** Where those are kept that are damaged or of a newer format. */
  setAside: { path: string; isNewer: boolean }[];
}

export interface OpenedProject extends FolderSnapshot, FoundBackups {
  folderName: string;
  /** The file that was asked for, where the path was not a folder. */
  chosen?: string;
}

export type SaveOutcome =
  | { status: 'saved'; disk: DiskFile }
  | { status: 'changed'; disk: DiskFile }
  | { status: 'unencodable'; reason: string };

export interface WorkspaceArea {
  open(args: { path: string }): OpenedProject;
  close(): void;
  snapshot(args: { root: string }): FolderSnapshot;
  /** Undefined where there is no such file. */
  read(args: FileRef): DiskFile | undefined;
  /** Writes nothing where the file no longer holds `base`. */
  save(args: FileRef & { text: string; base?: string; asUtf8?: boolean }): SaveOutcome;
  /** Replaces a picture. Rejects where the file no longer holds `base`. */
  saveBytes(args: FileRef & { bytes: Uint8Array; base: Uint8Array }): void;
  /** Never replaces a file. Without `text`, makes a folder. */
  create(args: FileRef & { text?: string }): void;
  rename(args: FileRef & { to: string }): void;
  trash(args: FileRef): void;
  showInFolder(args: FileRef): void;
  /** Keeps unsaved text for the next start. */
  backUp(args: { root: string } & Backup): void;
  dropBackup(args: FileRef): void;
}

declare module './contract' {
  interface Areas {
    workspace: WorkspaceArea;
  }
  interface Events {
    /** Something in the folder may have changed. */
    'workspace.touched': { root: string };
  }
}
