/** What the window asks and is told about the maps of a planning world. All points are in the world's coordinates. */

import type { CellGrid } from '../../regions/crowd/maps/grid';
import type { Bounds, Layout, Scenery, SpatialFrame, Story, Viewpoint } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import type { Waypoint } from '../../world/maps/trail';

/** Where somebody stands, and the degrees by which it is turned. */
export interface Stand {
  at: Point;
  heading: number;
}

export interface CityMap {
  name: string;
  /** The roads have none. */
  site?: string;
  origin: Point;
  bounds: Bounds;
  /** As the map has it on its own. */
  layout: Layout;
  sight: Pick<Viewpoint, 'range' | 'fieldOfView'>;
  /** Only a crowd has one. Each cell is 0 where one can walk, 1 for a low wall, and 2 for a wall that hides. */
  floor?: CellGrid & { cellSize: number };
}

/** A house with four corners, or a wall where it is too thin to be one. */
export interface Lot {
  corners: Point[];
  /** Only the houses along roads have a height of their own, in metres. */
  height?: number;
}

/** What stands on the ground. The heading of a door or a stall is the way that it faces. */
export interface Townscape {
  /** The roads, the water and the low walls. */
  scenery: Scenery;
  lots: Lot[];
  /** The paved ground beside the roads, as convex polygons. */
  pavements: Point[][];
  doors: (Stand & { width: number })[];
  stalls: (Stand & { station: number })[];
  /** The places that are in the open. */
  squares: Bounds[];
  /** The water that lies on a crowd map, and that water with what is drawn of it beyond the map's edge. */
  basins: Bounds[];
  waters: Bounds[];
}

/** What holds until the project is edited. */
export interface CitySetup {
  maps: CityMap[];
  /** All maps as one. Its last look is that of the named people, and the id of a tool is its label. */
  layout: Layout;
  townscape: Townscape;
  /** In the project's order, each with a good place from which to look at it. */
  sites: { name: string; centre: Point; stand: Stand }[];
  /** The observer's stored path, as far as it says where the observer is. */
  path: Point[];
}

export interface CityRequest {
  /** The bodies within these bounds are sent, and those within `around` metres of the observer. */
  bounds?: Bounds;
  around?: number;
  layers: string[];
  /** Whether those who have no body are wanted too, at their estimated positions. */
  hidden: boolean;
  /** The extra or car whose story is wanted, by the index of its map. */
  body?: { map: number; id: number };
  /** The agent of the chosen site whose path is wanted. */
  agent?: string;
}

/** The bodies of all maps. The named people come first, and `ids` only tell one body from another. */
export interface CityFrame extends SpatialFrame {
  /** The names of the named people within their sites. */
  names: string[];
  /** For a named person the index of its site, and for any other body that of its map. */
  owners: Uint16Array;
  /** The id of each extra or car on its own map. */
  numbers: Uint32Array;
}

/** An extra who has become a named agent. */
export interface Acquaintance {
  site: string;
  agent: string;
  /** How well the observer remembers it, from 0 to 1. */
  memory: number;
  /** After so many world seconds out of sight, it returns to the crowd. */
  secondsLeft: number;
}

/** The maps at the playhead. */
export interface CityView {
  time: number;
  /** The maps keep no past, so an earlier time shows only the chosen site's named people, on their paths. */
  isPast: boolean;
  observer: 'path' | 'away' | 'placed';
  viewpoint?: Viewpoint;
  /** The site on whose crowd map the observer stands. */
  site?: string;
  frame: CityFrame;
  /** How many run at each level of the joint layout. */
  census: number[];
  story?: Story;
  /** `at` is absent where the agent is not on the map. */
  agent?: { name: string; at?: Point; isIndoors: boolean; path: Waypoint[] };
  acquaintances: Acquaintance[];
  /** The share of the observer's range within which the budget allows bodies. */
  reach: number;
}
