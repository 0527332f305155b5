/** This folder lets the designer add, join, move and delete a site's objects in the preview. */
import { create } from 'zustand';
import type { BuildRole } from '../../../../../src-main/engine/tools/language/start/start-state';
import { currentView, showView } from '../../../../run/camera';

export type Tool = BuildRole | 'join';

/** A line that follows the pointer, in the window's CSS pixels, and what letting go would do. */
export interface Pull {
  from: [x: number, y: number];
  to: [x: number, y: number];
  text: string;
  /** The index of the place that it would end at. */
  target?: number;
}

interface BuildState {
  /** Without a tool, the pointer selects and moves. */
  tool?: Tool;
  /** The place that was clicked first with the tool that joins. */
  joinFrom?: string;
  pull?: Pull;
}

export const useBuilding = create<BuildState>(() => ({}));

export function chooseTool(tool: Tool | undefined): void {
  useBuilding.setState({ tool, joinFrom: undefined, pull: undefined });
  if (tool && (currentView() === 'eyes' || currentView() === 'overview')) showView('site');
}
