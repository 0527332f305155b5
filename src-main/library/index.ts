/** The package's library, for Node and browsers. docs/guides/embedding.md is its manual. */
export type { AgentStatus, Positions } from '../api/agent-types';
export { checkProject } from '../api/check';
export type { GivenGoal, PendingAction, Report, Watch } from '../api/control-types';
export { AlibiError, type Diagnostic, type ErrorCode } from '../api/error';
export type { MapStatus, Path, PathPoint, Promotion } from '../api/map-types';
export type {
  Answer,
  Deed,
  Facts,
  FailedGoal,
  Forgotten,
  Observer,
  ProjectFiles,
  Reading,
  Site,
  Span,
  SpatialOptions,
  Task,
  Traveller,
  WorldOptions,
} from '../api/types';
export type { Encounter, Gap, SeenDeed, Sighting, Witness } from '../api/witness-types';
export type { Action, Change, Turn, WorldEvent } from '../engine/regions/events';
export type {
  Bodies,
  Bounds,
  Episode,
  FrameRequest,
  Layout,
  Order,
  Overlay,
  Scenery,
  Shapes,
  SpatialFrame,
  Story,
} from '../engine/regions/map/views';
export type { Point } from '../engine/regions/observer';
export type { Choice } from '../engine/world/detail/choice';
export { gatherProject } from './gather-project';
export type { SpatialWorld, World } from './methods';
export { openSpatialWorld, openWorld } from './world';
