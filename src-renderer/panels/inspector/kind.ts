/** What a kind of region contributes to the inspector. */
import type { Key, ReactNode } from 'react';

export interface InspectorKind {
  /**
   * A React hook that says what to show for the selection. While `visible` is false it should ask the worker nothing.
   */
  useInspected(visible: boolean): Inspected;
}

export interface Inspected {
  /** Without a heading there is no toolbar, and the body stands alone. That suits a note that nothing is selected. */
  heading?: {
    /** The name by which a screen reader announces the toolbar. */
    label: string;
    title: ReactNode;
    /** Fainter words after the title, which are cut short first. */
    summary?: string;
    controls?: ReactNode;
    /** Given where something is selected, and called to clear that selection. */
    onClear?(): void;
  };
  body: ReactNode;
  /** When it changes, the body starts afresh and is scrolled to the top. */
  key?: Key;
}
