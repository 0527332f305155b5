/** What the window asks and is told about a crowd, traffic or units world. */

import type { ObserverSettings } from '../../regions/map/schema';
import type { Bounds, FrameRequest, Layout, Notice, SpatialFrame, Story, Viewpoint } from '../../regions/map/views';
import type { Observer } from '../../regions/observer';
import type { Mode } from '../../regions/region';

/** What holds for a whole run of a map. */
export interface MapSetup {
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

export interface MapRequest {
  frame: FrameRequest;
  /** The bodies whose stories are wanted. */
  bodies: number[];
  /** The part of the map whose scenery is wanted. */
  scenery?: Bounds;
}

/** A map at the playhead. */
export interface MapView {
  time: number;
  /** The latest time that the run has reached. */
  end: number;
  observer: Observer;
  viewpoint?: Viewpoint;
  /** Where the observer would be on its stored path. */
  onPath?: Viewpoint;
  frame: SpatialFrame;
  census: number[];
  history: CensusView;
  /** It leaves out a body that is not in the world just now. */
  stories: Map<number, Story>;
  orders: { time: number; body?: number; text: string }[];
  notices: Notice[];
}
