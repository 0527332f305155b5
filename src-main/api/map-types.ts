/** What the library tells of the maps within a planning world, as plain data. */

import type { Episode } from '../engine/regions/map/views';
import type { Point } from '../engine/regions/observer';

/** A crowd map or a road network within a planning world. */
export interface MapStatus {
  /** Give this as the `map` of a call. A crowd map has the name of its site. */
  name: string;
  kind: 'crowd' | 'traffic';
  /** The site whose agents walk on it. The roads have none. */
  site?: string;
  /** Where its top left corner lies in the world. Add this to the points of its frames, scenery and stories. */
  origin: Point;
  /** How many people or cars run at each of its levels, coarsest first. */
  census: number[];
}

/** A person of a crowd who has become a named agent. */
export interface Promotion {
  /** Its world-wide name. */
  agent: string;
  /** The place that it is walking to. It acts once it is there. */
  place: string;
  /** The object that it got for the project's `crowd.extras.home`. */
  home?: string;
  /** The object that it got for the project's `crowd.extras.job`. */
  job?: string;
}

/** A point of a path. An agent goes straight and evenly from each to the next. */
export interface PathPoint {
  time: number;
  /** `[x, y]` in metres, as `positions` gives it. */
  at: Point;
  /** Whether it had a body on its way here. Otherwise this stretch is an alibi. */
  hadBody: boolean;
}

/** Where an agent has walked on its site's crowd map. */
export interface Path {
  /** Oldest first. */
  points: PathPoint[];
  /** What it did before it had a name, if it came from the crowd. */
  asExtra: Episode[];
}
