import type { Diagnostic } from '../engine/pddl/diagnostic';
import type { ProjectSource } from '../engine/project/source/source';
import type { ObserverSettings } from '../engine/regions/map/schema';
import type { Bounds, Order, Scenery } from '../engine/regions/map/views';
import type { Mode } from '../engine/regions/region';
import type { Reading, RunView, SpatialWorldView, ViewRequest } from '../engine/studio/old-map-session/views';
import type { Chunks } from './contract';

/** The running crowd, traffic or units world. */
export interface SpatialArea {
  /** Gives no world for a project with errors, and then keeps the last good one unless `isNew`. */
  load(args: { source: ProjectSource; isNew: boolean }): {
    diagnostics: Diagnostic[];
    world?: SpatialWorldView;
    restarted: boolean;
  };
  /** After the first load, takes up the run of the worker before, if any. `time` is where to go on, if that is safe. */
  recover(): { world: SpatialWorldView; time?: number } | undefined;
  restart(args: { seed?: number; mode?: Mode; reading?: Reading }): SpatialWorldView;
  /** Takes the reading, moves the playhead toward `time` for about `budgetMs` at most, and shows where it is. */
  show(args: ViewRequest & { reading?: Reading; time?: number; budgetMs: number }): RunView;
  order(args: { order: Order }): string;
  scenery(args: { bounds: Bounds }): Scenery;
  counters(): Record<string, number>;
  recordedPath(): ObserverSettings['path'];
  savedRun(): Chunks;
  openSavedRun(args: { text: string }): { world: SpatialWorldView; time: number; isOfThisProject: boolean };
}

declare module './contract' {
  interface Areas {
    spatial: SpatialArea;
  }
}
