export type MenuName = 'File' | 'Edit' | 'View' | 'Go' | 'World' | 'Analyse' | 'Help';

export interface MenuEntry {
  id: string;
  title: string;
  /** Entries of one group stand together, between separators. */
  group: string;
  enabled: boolean;
  checked?: boolean;
  shortcut?: string;
}

export type ThemeChoice = 'dark' | 'light' | 'system';

export interface AppArea {
  setMenus(menus: { name: MenuName; entries: MenuEntry[] }[]): void;
  setTheme(theme: ThemeChoice): void;
  /** The answer to `app.closing`: why unsaved text or directed runs could not be kept, if so. */
  finishClosing(args: { unkept?: string }): void;
  perform(
    action: 'cut' | 'copy' | 'paste' | 'quit' | 'zoom-in' | 'zoom-out' | 'zoom-reset' | 'full-screen' | 'about',
  ): void;
}

declare module './contract' {
  interface Areas {
    app: AppArea;
  }
  interface Events {
    /** A menu's entry was chosen. `byKeyboard` covers the arrow keys, a screen reader and, on macOS, the shortcut. */
    'app.command': { id: string; byKeyboard: boolean };
    'app.closing': undefined;
    /** The system, or a second start of the app, asks for a project. */
    'app.openRequested': { path: string };
  }
}
