/**
 * This folder works out how a planning project looks, and this file defines the plain data that the window draws.
 * Lengths are in metres, y is up, and the ground is at y = 0.
 *
 * - `interpretation/` infers what the predicates mean (places, paths, carrying) from what the actions do.
 * - `layout/` gives each object its place, and turns a state into a frame.
 * - `country/` puts several sites on one landscape, and `models/` reads glTF files.
 */

import type { Occluder, Shape } from '../project/settings/scene-schema';
import type { Models } from './model';

export type GroundPoint = [x: number, z: number];
export type ScenePoint = [x: number, y: number, z: number];

export interface SceneObject {
  name: string;
  /** Its type, or in an untyped domain the unary predicate that stands for one. */
  kind: string;
  /** A `region` is a place that stands for finer ones. A `value` (a step of a gauge, a direction) has no body. */
  role: 'place' | 'region' | 'agent' | 'thing' | 'value';
  shape: Shape;
  /** Drawn instead of the shape. `height` is a share of the width, and `turn` is in radians. */
  model?: { file: string; height: number; turn: number; animations?: Record<string, string> };
  /** `#rrggbb`. */
  color: string;
  /** The width of its body. */
  size: number;
  /** Where it stands while no fact puts it elsewhere. The same at every level. */
  home: GroundPoint;
}

/** The upright cylinder that holds the world, from which distance and visibility are measured. */
export interface SiteExtent {
  centre: GroundPoint;
  radius: number;
  height: number;
}

/** A piece of scenery. */
export interface SceneryItem {
  /** Absent where the model cannot be drawn. */
  model?: string;
  at: ScenePoint;
  /** Its width. */
  size: number;
  /** Radians. */
  turn: number;
}

/** What never changes in a run. */
export interface SceneLayout {
  /** The objects of all levels, then a body for each mover that has no name, called after its predicate: `(lift-at)`. */
  objects: SceneObject[];
  site: SiteExtent;
  /** The width of a usual body, to which paths and badges are drawn. */
  unit: number;
  /** The places that paths join at the start, by their indices. */
  paths: [number, number][];
  /** Set on one of several sites: its own ground position `pivot` was turned by `turn` radians and put at its centre. */
  placement?: { pivot: GroundPoint; turn: number };
  /** The colour of open ground, as `#rrggbb`. Without it the site stands on a grid. */
  ground?: string;
  occluders: Occluder[];
  scenery: SceneryItem[];
  models: Models;
  observer: { at: ScenePoint; lookAt: ScenePoint };
}

/** A line between two objects, by their indices in the layout. */
export interface SceneLink {
  from: number;
  to: number;
  /** A `path` can be travelled, a `mark` blocks the way from `from` to `to`, and a `tie` is any other relation. */
  kind: 'path' | 'mark' | 'tie';
  /** The predicate. */
  name: string;
  oneWay: boolean;
}

export interface Gauge {
  object: number;
  /** The predicate or function. */
  name: string;
  /** From 0 to 1. */
  share: number;
  /** The step or the number. */
  text: string;
}

/** A number that has no top, such as money. */
export type Amount = Omit<Gauge, 'share'>;

/** An action of an agent. Its start and end are shares of the turn on show, and may lie outside it. */
export interface Doing {
  object: number;
  action: string;
  start: number;
  end: number;
}

export interface Flag {
  object: number;
  /** The predicate, with its value where it has one: `colour red`. */
  name: string;
  /** Whether it keeps movers out of a place. */
  blocks: boolean;
}

/** One state as it is drawn. The arrays follow the layout's objects. */
export interface SceneFrame {
  level: number;
  /** The object from whose home each one is offset: itself where it stands alone, -1 where it is not shown. */
  anchors: Int32Array;
  /** x, y and z of each object's foot, from its anchor's home. */
  offsets: Float32Array;
  /** Below 1 for an object that is carried or in a crowd. */
  scales: Float32Array;
  /** What each object stands at, on or is carried by, or -1. */
  holders: Int32Array;
  links: SceneLink[];
  gauges: Gauge[];
  amounts: Amount[];
  flags: Flag[];
  /** In the frame with which a turn begins, what the agents that have animations do in that turn. */
  doings?: Doing[];
}

/** The heights of the land at the corners of square cells, row by row along z. */
export interface Relief {
  corner: GroundPoint;
  cell: number;
  columns: number;
  rows: number;
  /** Below `water` lies a lake. */
  heights: Float32Array;
  water: number;
}

/** Several sites on one landscape. Each stands on level ground at y = 0. */
export interface Country {
  sites: { name: string; scene: SceneLayout }[];
  relief: Relief;
  /** Each runs over the relief, in steps of one length, from a place of one site to a place of the other. */
  roads: { from: string; to: string; points: ScenePoint[] }[];
  /** What belongs to no site. */
  scenery: SceneryItem[];
  /** The colour of the ground, as `#rrggbb`. */
  color: string;
  traveller: { models: string[]; scale: number };
}
