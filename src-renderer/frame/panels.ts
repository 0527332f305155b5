import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

/** `bottom` and `bottom-right` lie side by side, below the other three. */
export type Area = 'left' | 'centre' | 'right' | 'bottom' | 'bottom-right';

export interface PanelProps {
  /** False while another tab covers the panel, which stays mounted and should do no work. */
  visible: boolean;
}

export interface Panel {
  id: string;
  title: string;
  icon: LucideIcon;
  area: Area;
  /** The lowest of an area is in front by default. */
  order: number;
  /** For its "Show" command. */
  shortcut?: string;
  /** Called when the panel is first seen. Its component fills a column flexbox. */
  load(): Promise<{ default: ComponentType<PanelProps> }>;
}

export const panels = new Map<string, Panel>();

export function addPanels(added: Panel[]): void {
  for (const panel of added.toSorted((a, b) => a.order - b.order)) panels.set(panel.id, panel);
}
