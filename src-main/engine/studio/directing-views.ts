/** What the window says and is told when a designer directs a run. */

import type {
  ActionView,
  BranchView,
  OutsideChange,
  SensorReading,
  StateChange,
  WorldStatus,
} from '../regions/planning/site/views';
import type { SitesStatus } from './realm-views';

type Point = [x: number, y: number, z: number];

/** A reading, with where the preview showed the observer. Without `lookAt` it faces the site. */
export interface PlacedReading extends SensorReading {
  at?: Point;
  lookAt?: Point;
  /** In a world of several sites, the reading of each, in their order. */
  sites?: SensorReading[];
}

export interface PathPoint extends PlacedReading {
  time: number;
}

/** Changes the proposed turn. */
export type TurnOrder = { kind: 'force' | 'deny'; call: string };

/** Changes the world from outside. A time is written as in a script. */
export type ChangeOrder =
  | { kind: 'set'; effect: string }
  | { kind: 'reveal'; condition: string; time: string }
  | { kind: 'spawn'; pool: string; effect?: string }
  | { kind: 'retire'; agent: string };

/** A condition on which playing pauses. */
export interface WatchView {
  text: string;
  /** Absent where the running level cannot state it. */
  holds?: boolean;
  /** The levels that can. */
  levels: number[];
  /** Why none can, since an edit. */
  fault?: string;
}

export interface RunStatus extends WorldStatus {
  /** The agents that wait in a pool or have retired. */
  absent: string[];
  watches: WatchView[];
  /** Set while the observer's path is recorded or replayed. */
  tape?: 'recording' | 'replaying';
  /** Why playing should stop after the turn just accepted. */
  halt?: { turnId: number; reason: string };
  /** Only in a world of several sites. All the rest is of the chosen one. */
  allSites?: SitesStatus;
}

export interface BranchSummary extends BranchView {
  /** It was made before an edit of the project, and is carried over when it is next shown. */
  isDormant: boolean;
  /** What could not be carried over. */
  notes: string[];
}

/** One side of a moment at which two branches differ. */
export interface Deeds {
  level?: number;
  actions: ActionView[];
  changes: OutsideChange[];
}

export interface BranchDifference {
  /** Absent where one branch merely goes on from the end of the other. */
  partAt?: { time: number; sharedTurns: number };
  /** What only the one and only the other did, up to a limit. */
  moments: { time: number; sides: [Deeds, Deeds] }[];
  momentCount: number;
  /** The latest time at which both are between turns, and the finest level that both know by then. */
  time: number;
  level: number;
  /** From the first branch to the second. */
  facts: StateChange[];
  counters: { name: string; counts: [number | null, number | null] }[];
}
