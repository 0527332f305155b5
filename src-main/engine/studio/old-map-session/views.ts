import type { ObserverSettings } from '../../regions/map/schema';
import type { FrameRequest, Layout, Notice, Point, SpatialFrame, Story, Viewpoint } from '../../regions/map/views';
import type { Mode } from '../../regions/region';

/** Where the designer has put the observer. The heading is in degrees. */
export interface Stand {
  at: Point;
  heading: number;
}

/** The observer follows its stored path, or is nowhere, or stands where it was put. */
export type Reading = 'path' | 'away' | Stand;

/** What holds for a whole run. */
export interface SpatialWorldView {
  name: string;
  layout: Layout;
  observer: ObserverSettings;
  tickSeconds: number;
  seed: number;
  mode: Mode;
}

/** The bodies at each level over time: sample `i` is of the time `i * seconds`, and has a count for each level. */
export interface CensusView {
  seconds: number;
  counts: Uint32Array;
}

export interface ViewRequest {
  frame: FrameRequest;
  /** The bodies whose stories are wanted. */
  bodies: number[];
}

/** A run at its playhead. */
export interface RunView {
  time: number;
  /** The latest time that the run has reached. */
  end: number;
  reading: Reading;
  viewpoint?: Viewpoint;
  /** Where the observer would be on its stored path. */
  onPath: Viewpoint;
  frame: SpatialFrame;
  census: number[];
  history: CensusView;
  /** Leaves out a body that is not in the world just now. */
  stories: Map<number, Story>;
  orders: { time: number; body?: number; text: string }[];
  notices: Notice[];
}
