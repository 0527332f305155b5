import type { Point } from '../observer';

export interface Bounds {
  min: Point;
  max: Point;
}

/** Where the observer stands and what it could see, were nothing in the way. */
export interface Viewpoint {
  at: Point;
  /** Degrees from the x axis toward the y axis. */
  heading: number;
  /** Degrees; 360 sees all round. */
  fieldOfView: number;
  /** How far the observer sees, in metres. */
  range: number;
}

/** Polygons or lines in bulk: shape `i` has the corners `starts[i]` up to `starts[i + 1]`, as x, y pairs in `points`. */
export interface Shapes {
  points: Float32Array;
  starts: Uint32Array;
}

/** How a sort of body is drawn. Lengths are in metres. */
export interface Look {
  name: string;
  shape: 'person' | 'car' | 'unit';
  length: number;
  width: number;
  /** The colour as `#rrggbb`. If it is absent, the theme gives one. */
  colour?: string;
}

/** Something that the designer does to the running world by clicking in it. */
export interface Tool {
  id: string;
  label: string;
  /** A sentence that says what to click. */
  hint: string;
  needsBody: boolean;
  needsPoint: boolean;
  /** A number to ask for, such as the seconds until a unit enters the view. */
  amount?: { label: string; initial: number };
}

export interface Order {
  tool: string;
  body?: number;
  at?: Point;
  amount?: number;
}

/** What never changes during a run. */
export interface Layout {
  bounds: Bounds;
  /** The names of the levels, coarsest first, such as `Proxy` and `Accurate`. */
  levels: string[];
  /** What one body is called, such as `car`, and what several are called. */
  noun: [one: string, many: string];
  looks: Look[];
  /** Named spots, such as stations. */
  labels: { text: string; at: Point }[];
  /** The overlays that a frame can be asked for. */
  layers: { id: string; label: string; shownAtFirst?: boolean }[];
  tools: Tool[];
}

/** The ground and what stands on it, as simple polygons. */
export interface Scenery {
  solids: { role: 'wall' | 'building' | 'rock' | 'water'; height: number; shapes: Shapes }[];
  patches: { role: 'road' | 'avoid' | 'closed' | 'station' | 'source' | 'exit'; shapes: Shapes }[];
}

/** One entry for each body or aggregate, in arrays of one length. */
export interface Bodies {
  ids: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  /** Radians from the x axis toward the y axis. */
  heading: Float32Array;
  /** An index into the layout's looks. */
  look: Uint8Array;
  /** The level at which it is simulated now, from 1. At a coarse one the position is an estimate. */
  level: Uint8Array;
  /** How many people each entry stands for. This is absent if each stands for one. */
  members?: Uint32Array;
}

export type OverlayTone = 'plain' | 'fine' | 'coarse' | 'event' | 'warning';

/** A drawing on the ground. */
export type Overlay = { layer: string } & (
  | { form: 'lines' | 'polygons'; tone: OverlayTone; shapes: Shapes }
  /** x, y and radius of each. */
  | { form: 'dots' | 'rings'; tone: OverlayTone; circles: Float32Array }
  /** The values are given row by row, and `max` gets the strongest colour. */
  | { form: 'heat'; origin: Point; cellSize: number; columns: number; values: Float32Array; max: number; unit: string }
);

export interface FrameRequest {
  /** Only what lies within these bounds is included. The default is everything. */
  bounds?: Bounds;
  /** The most bodies to give. Those at the finest level come first, then an even sample of the others. */
  limit?: number;
  layers?: string[];
  /** If true, each aggregate is replaced by its members, at estimated positions. */
  everyone?: boolean;
}

export interface SpatialFrame {
  time: number;
  bodies: Bodies;
  overlays: Overlay[];
}

/** A stretch of one body's past. Those at a coarse level are its alibi. */
export interface Episode {
  start: number;
  end: number;
  level: number;
  /** What the body did, such as `waits at the junction of roads 4 and 9`. */
  text: string;
  /** The bodies that it waited for or moved with. */
  others: number[];
}

/** One body, now and in its recent past. */
export interface Story {
  title: string;
  level: number;
  at: Point;
  facts: [label: string, value: string][];
  episodes: Episode[];
  /** Where it went, oldest first. */
  trail: Point[];
}

/** What the designer should know of a run, such as a plan that fell back to A*. */
export interface Notice {
  severity: 'note' | 'warning';
  text: string;
}
