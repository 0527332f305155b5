/** The package's library, for Node and browsers. docs/guides/embedding.md is its manual. */
export type {
  Bodies,
  Bounds,
  Episode,
  FrameRequest,
  Layout,
  Order,
  Overlay,
  Point,
  Scenery,
  Shapes,
  SpatialFrame,
  Story,
} from '../engine/regions/map/views';
export { checkProject } from './check';
export { AlibiError, type Diagnostic, type ErrorCode } from './error';
export { gatherProject } from './gather-project';
export type { SpatialOptions, SpatialWorld } from './spatial-types';
export { openSpatialWorld } from './spatial-world';
export type {
  Action,
  Answer,
  Change,
  Choice,
  Deed,
  Facts,
  Forgotten,
  ProjectFiles,
  Reading,
  Site,
  Span,
  Traveller,
  Turn,
  World,
  WorldEvent,
  WorldOptions,
} from './types';
export { openWorld } from './world';
