import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createElement } from 'react';
import type { WorldKind } from '../../../src-main/engine/project/source/source';
import { appliesTo, type OfKinds } from '../project/kinds';

/** `bottom` and `bottom-right` lie side by side, below the other three. */
export type DockArea = 'left' | 'centre' | 'right' | 'bottom' | 'bottom-right';

export interface PanelProps {
  /** False while another tab covers the panel, which stays mounted and should do no work. */
  visible: boolean;
}

export interface Panel extends OfKinds {
  id: string;
  title: string;
  icon: LucideIcon;
  area: DockArea;
  /** Within an area, the panel with the lowest order is in front by default. */
  order: number;
  /** The shortcut of the panel's "Show" command. */
  shortcut?: string;
  /** Called when the panel is first seen. Its component fills a column flexbox. */
  load(): Promise<{ default: ComponentType<PanelProps> }>;
}

export const allPanels: Panel[] = [];

export function addPanels(added: Panel[]): void {
  allPanels.push(...added);
  allPanels.sort((a, b) => a.order - b.order);
}

/** The panels of a kind of world, by default the open one's. */
export function panelsOf(kind?: WorldKind): Panel[] {
  return allPanels.filter((panel) => appliesTo(panel, kind));
}

export function panelNamed(id: string): Panel | undefined {
  return allPanels.find((panel) => panel.id === id && appliesTo(panel));
}

/** Loads a panel that all kinds of region share, together with the part that one kind contributes to it. */
export async function loadWithKind<Kind>(
  panel: Promise<{ default: ComponentType<PanelProps & { kind: Kind }> }>,
  part: Promise<{ default: Kind }>,
): ReturnType<Panel['load']> {
  const [{ default: component }, { default: kind }] = await Promise.all([panel, part]);
  return { default: (props) => createElement(component, { ...props, kind }) };
}
