import { useEffect } from 'react';
import { create } from 'zustand';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { Design } from '../../../src-main/engine/tools/design/design';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { showError } from '../../shell/ui/toast';

export type Brush = 'clear' | 'wall' | 'avoid';
/** The lists of a crowd project whose members lie on its map. */
export type PlacedList = 'stations' | 'groups' | 'sources' | 'exits' | 'places' | 'closed' | 'doors' | 'events';
export type MapTool = 'select' | Brush | PlacedList;

/** A brush's index here is the number that a grid stores for it. */
export const BRUSHES: Brush[] = ['clear', 'wall', 'avoid'];

export interface Stroke {
  brush: Brush;
  cells: Set<number>;
}

/** A member of one of alibi.json's lists. */
export interface Item {
  list: string;
  index: number;
}

interface DesignState {
  design?: Design;
  isEditingMap: boolean;
  tool: MapTool;
  /** The brush's width, in cells. */
  brushSize: number;
  /** Strokes that have been painted, but not yet read back from the map's file. */
  strokes: Stroke[];
  /** Cells that are proposed as ones to avoid, until the designer accepts or rejects them. */
  proposal?: number[];
  selected?: Item;
}

const AT_FIRST = {
  design: undefined,
  isEditingMap: false,
  tool: 'select',
  proposal: undefined,
  selected: undefined,
} as const;

export const useDesign = create<DesignState>(() => ({ ...AT_FIRST, brushSize: 1, strokes: [] }));

let latest: { source: ProjectSource; reading: Promise<Design> } | undefined;

export function currentSource(): ProjectSource {
  const { source } = useWorkspace.getState();
  if (!source) throw new Error('No project is open.');
  return source;
}

/** Reads the design of the project as it is now. */
export async function readDesign(): Promise<Design> {
  const source = currentSource();
  if (latest?.source !== source) latest = { source, reading: call('design.read', { source }) };
  const asked = latest;
  const design = await asked.reading;
  if (asked === latest) useDesign.setState({ design });
  return design;
}

export function useCurrentDesign(visible: boolean): Design | undefined {
  const source = useWorkspace((state) => state.source);
  useEffect(() => {
    if (visible && source) readDesign().catch(showError);
  }, [visible, source]);
  return useDesign((state) => state.design);
}

export function forgetDesign(): void {
  latest = undefined;
  useDesign.setState(AT_FIRST);
}
