export interface FileFilter {
  name: string;
  /** Without the dot. */
  extensions: string[];
}

export interface SaveDialog {
  /** The file name to suggest. */
  name: string;
  filters: FileFilter[];
}

/** Files outside the project, which the user picks. Each method gives undefined where the dialog is cancelled. */
export interface DialogsArea {
  /** Gives the path that was written. */
  exportData(args: SaveDialog & { data: string | Uint8Array }): string | undefined;
  exportFromWorker(args: SaveDialog & { channel: string; args: unknown }): string | undefined;
  pickTextFile(args: { filters: FileFilter[] }): { name: string; text: string } | undefined;
}

declare module './contract' {
  interface Areas {
    dialogs: DialogsArea;
  }
}
