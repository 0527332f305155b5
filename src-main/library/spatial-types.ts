import type {
  Bounds,
  FrameRequest,
  Layout,
  Order,
  Point,
  Scenery,
  SpatialFrame,
  Story,
} from '../engine/regions/map/views';

export interface SpatialOptions {
  /** The project's by default. */
  seed?: number;
  /** `full` runs everything at the finest level. The default is `adaptive`. */
  mode?: 'full' | 'adaptive';
  /** What `save` gave, to go on from. The run is played again up to there. */
  saved?: string;
  /** The real seconds after which any one call gives up. None by default. */
  timeLimit?: number;
}

/** A running crowd, traffic or units world. */
export interface SpatialWorld {
  readonly time: number;
  layout(): Layout;
  /** What stands within the bounds, by default everywhere. */
  scenery(bounds?: Bounds): Scenery;
  /** Where the observer stands and, in degrees, looks; `null` for nowhere. Until told, it follows its stored path. */
  observe(observer: { at: Point; heading: number } | null): void;
  /** Runs the steps that end within so many more world seconds. */
  advance(seconds: number): void;
  frame(request?: FrameRequest): SpatialFrame;
  /** One body and its recent past; `null` where it is not in the world. */
  story(body: number): Story | null;
  /** Uses one of the layout's tools, and says what was done. */
  order(order: Order): string;
  counters(): Record<string, number>;
  /** The whole run as JSON text, for `saved`. */
  save(): string;
}
