/** What a kind of region contributes to the timeline. */

import type { ComponentType, ReactNode } from 'react';
import type { Clock } from '../../run/clock';
import type { MenuPoint } from '../../shell/ui/context-menu';
import type { Chart, Pen } from './chart';
import type { ZoomRules } from './time-axis';

export interface TimelineKind {
  /** The name by which a screen reader announces the tracks. */
  label: string;
  zoom: ZoomRules;
  /** Keys that only this kind has, by `KeyboardEvent.key`. */
  keys: Record<string, () => unknown>;
  /** Opens the menu of what is selected, when the keyboard asks for it. */
  showMenu?(at: MenuPoint): Promise<void>;
  /** A React hook that lays out the rows for the room there is, and says what they hold. */
  useTracks(room: Room): Tracks;
  /** A React hook that gives the playhead's time as text, and a few words about the run to put after it. */
  useClock(): { time: string; detail: string; turns?: number };
  /** Controls for the toolbar: after the play buttons, before the seed, and before the zoom buttons. */
  PlayControls?: ComponentType;
  LevelControls?: ComponentType;
  ViewControls?: ComponentType;
  /** Shown below the tracks. */
  Footer?: ComponentType;
  canvasSettings?: CanvasRenderingContext2DSettings;
}

/** The size of the tracks, and how far the lanes are scrolled, in pixels. */
export interface Room {
  width: number;
  height: number;
  scrollTop: number;
}

/** From the top, the tracks are the ruler, the summary rows and the scrolling lanes. All lengths are in pixels. */
export interface Tracks extends LaneLayout {
  /** The width of the column of names on the left. */
  gutter: number;
  /** Above this height a drag moves the playhead. */
  scrubHeight: number;
  /** With a clock, the ruler shows times of day. */
  clock?: Clock;
  /** What stands to the left of the ruler. */
  corner?: ReactNode;
  summaryRows: SummaryRow[];
  /** What stands in the column of names for a lane. Only the lanes in view are asked for. */
  laneName(lane: number): ReactNode;
  /** Shown while there are no lanes. */
  noLanesText?: string;
  /** A lane to scroll into view when `name` changes, or to the top when `group` changes. */
  reveal?: { lane: number; group?: string; name?: string };
  /** Says how to begin, while nothing has run. */
  hint?: string;
  /** Buttons and the like that lie over the canvas. */
  overlay?: ReactNode;
  /** The canvas is painted in this order: background, ruler, content. */
  paintBackground(pen: Pen, chart: Chart): void;
  paint(pen: Pen, chart: Chart): void;
  /** The tooltip for a spot. */
  describe(spot: Spot): string | undefined;
  onLaneClick?(spot: Spot): void;
  /** Opens a context menu at `at`. `isOnName` says that it was asked for in the column of names. */
  onLaneMenu?(spot: Spot, isOnName: boolean, at: MenuPoint): void;
  onLaneDoubleClick?(spot: Spot): void;
}

export interface LaneLayout {
  lanesTop: number;
  laneHeight: number;
  laneCount: number;
}

/** A row between the ruler and the lanes. */
export interface SummaryRow {
  name: ReactNode;
  height: number;
  title: string;
  /** The level whose colour the name has. */
  level?: number;
  isRunning?: boolean;
}

/** Where the pointer is. `lane` counts from 0 and has a fraction; it is absent above the lanes. */
export interface Spot {
  time: number;
  lane?: number;
}
