import type { Point } from '../observer';

/** A rectangle on the ground, in metres. */
export interface Bounds {
  /** The corner with the least x and y. */
  min: Point;
  /** The corner with the greatest x and y. */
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
  /** The x and y of every corner, in metres. */
  points: Float32Array;
  /** The index of the first corner of each shape, and at the end the number of all corners. */
  starts: Uint32Array;
}

/** How a sort of body is drawn. Lengths are in metres. */
export interface Look {
  /** What this sort of body is called, such as the name of its group. */
  name: string;
  /** The figure to draw. */
  shape: 'person' | 'car' | 'unit';
  /** Its size along its heading. */
  length: number;
  /** Its size across its heading. */
  width: number;
  /** The colour as `#rrggbb`. If it is absent, the theme gives one. */
  colour?: string;
}

/** Something that the designer does to the running world by clicking in it. */
export interface Tool {
  /** Give this as the `tool` of an order. */
  id: string;
  /** Its name on a button. */
  label: string;
  /** A sentence that says what to click. */
  hint: string;
  /** Whether an order must have a `body`. */
  needsBody: boolean;
  /** Whether an order must have `at`. */
  needsPoint: boolean;
  /** A number to ask for, such as the seconds until a unit enters the view. */
  amount?: { label: string; initial: number };
}

/** One use of a tool. The layout's `tools` say which of the optional values each needs. */
export interface Order {
  /** The `id` of one of the layout's tools. */
  tool: string;
  /** The body that it is used on, as one of a frame's `ids`. */
  body?: number;
  /** The point that it is used at, such as where a unit should go. */
  at?: Point;
  /** The number that the tool asks for. */
  amount?: number;
}

/** What never changes during a run. */
export interface Layout {
  /** The extent of the whole map. */
  bounds: Bounds;
  /** The names of the levels, coarsest first, such as `Proxy` and `Accurate`. */
  levels: string[];
  /** What one body is called, such as `car`, and what several are called. */
  noun: [one: string, many: string];
  /** The sorts of body. A frame's `look` is an index into this list. */
  looks: Look[];
  /** Named spots, such as stations. */
  labels: { text: string; at: Point }[];
  /** The overlays that a frame can be asked for. */
  layers: { id: string; label: string; shownAtFirst?: boolean }[];
  /** What `order` can do on this map. */
  tools: Tool[];
}

/** The ground and what stands on it, as simple polygons. */
export interface Scenery {
  /** What blocks the way, by its role. `height` is in metres. */
  solids: { role: 'wall' | 'building' | 'rock' | 'water'; height: number; shapes: Shapes }[];
  /** Areas that are painted on the ground, by their role. */
  patches: { role: 'road' | 'avoid' | 'closed' | 'station' | 'source' | 'exit'; shapes: Shapes }[];
}

/** One entry for each body or aggregate, in arrays of one length. */
export interface Bodies {
  /** The number of each body. Give one to `story` or `order`. */
  ids: Uint32Array;
  /** Metres from the left edge of the map. */
  x: Float32Array;
  /** Metres from the top edge of the map. */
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

export type OverlayTone = 'plain' | 'fine' | 'coarse' | 'event' | 'warning' | 'caution' | 'go';

/** A drawing on the ground. */
export type Overlay = {
  layer: string;
} /** Polygons with a `height`, in metres, are solid things, such as closed doors. */ & (
  | { form: 'lines' | 'polygons'; tone: OverlayTone; shapes: Shapes; height?: number }
  /** x, y and radius of each. Dots with a `height` are lamps, which hang that many metres above the ground. */
  | { form: 'dots' | 'rings'; tone: OverlayTone; circles: Float32Array; height?: number }
  /** The values are given row by row, and `max` gets the strongest colour. */
  | { form: 'heat'; origin: Point; cellSize: number; columns: number; values: Float32Array; max: number; unit: string }
);

/** Which part of a map a frame should hold. */
export interface FrameRequest {
  /** Only what lies within these bounds is included. The default is everything. */
  bounds?: Bounds;
  /** The most bodies to give. Those at the finest level come first, then an even sample of the others. */
  limit?: number;
  /** The `id`s of the layout's layers that should come as `overlays`. By default none do. */
  layers?: string[];
  /** If true, each aggregate is replaced by its members, at estimated positions. */
  everyone?: boolean;
}

/** A map as it stands after its latest tick. */
export interface SpatialFrame {
  /** The world time at which that tick ended. */
  time: number;
  /** Where everybody is. */
  bodies: Bodies;
  /** The drawings of the layers that were asked for. */
  overlays: Overlay[];
}

/** A stretch of one body's past. Those at a coarse level are its alibi. */
export interface Episode {
  /** The world time at which it began. */
  start: number;
  /** The world time at which it ended. */
  end: number;
  /** The level at which the body ran meanwhile. Level 1 is the coarsest. */
  level: number;
  /** What the body did, such as `waits at the junction of roads 4 and 9`. */
  text: string;
  /** The bodies that it waited for or moved with. */
  others: number[];
}

/** One body, now and in its recent past. */
export interface Story {
  /** What the body is called, to show as a heading. */
  title: string;
  /** The level at which it runs now. */
  level: number;
  /** Where it is now. */
  at: Point;
  /** What else is known of it, as labels and values to show. */
  facts: [label: string, value: string][];
  /** What it did lately, oldest first. */
  episodes: Episode[];
  /** Where it went, oldest first. */
  trail: Point[];
}

/** What the designer should know of a run, such as a plan that fell back to A*. */
export interface Notice {
  severity: 'note' | 'warning';
  text: string;
}
