/** What the window is told about a planning world, as plain data. */

import type { ProjectSettings } from '../../project/settings/schema';
import type {
  ActionView,
  Observation,
  OutsideChange,
  ProposalView,
  StateChange,
  WorldStatus,
} from '../../regions/planning/site/views';
import type { SceneFrame } from '../../scene/scene';

/** A point of the observer's path, as alibi.json stores it. */
export type PathPoint = ProjectSettings['observer']['path'][number];

/** The turn that the playhead is in, as the preview draws it. At the end of the history it is a still picture. */
export interface ShownTurn {
  /** It is absent at the end of the history. */
  turnId?: number;
  level: number;
  start: number;
  end: number;
  from: SceneFrame;
  to: SceneFrame;
  /** In a turn of the history that had a focus, the agents who were in it. */
  inFocus?: string[];
  /** It is set where the turn has not yet been taken. */
  proposal?: ProposalView;
}

/** Where the playhead is within the turn on show. */
export interface TurnPlace {
  /** From 0 to 1. */
  progress: number;
  /** How fast `progress` grows, so that the window can draw between two answers. */
  turnsPerSecond: number;
  /** The turn waits for the designer's verdict, and is not taken by itself. */
  isReviewing: boolean;
  /** The turn whose alibi is being replayed. */
  replayingId?: number;
}

export interface SiteStatus {
  name: string;
  level: number;
  /** The level that its observability calls for, which a budget or a missing alibi may deny it. */
  wanted: number;
  pinnedLevel?: number;
  /** While it has a focus, how many agents run at the finest level. */
  focusCount?: number;
  /** The most that the budget lets into that focus. */
  focusLimit?: number;
  observation: Observation;
  /** What the designer set, and what seeing the site lately adds to that. */
  importance: number;
  recentImportance: number;
  /** How much of the observer's attention it has, from 0 to 1. */
  attention: number;
  /** A site with a crowd map always takes the turns of the finest level. */
  hasCrowdMap: boolean;
  /** Measured milliseconds for each world second, at its level. */
  cost: number;
  anchors: number;
  /** Why it has no alibi for a turn. */
  failure?: string;
}

export interface TravellerStatus {
  name: string;
  /** Where it is, or where its journey ends. */
  site: string;
  /** On a journey, the sites along it with the world times at which it passes them. */
  way?: { site: string; time: number }[];
  /** Where it goes as soon as it can leave. */
  bound?: string;
  /** On a journey, what it carries. */
  belongings: string[];
  /** Why it could not come or go. */
  hindrance?: string;
}

export interface SitesStatus {
  /** The site that the other panels show. */
  chosen: string;
  /** The clock. Each site lags it by less than a turn. */
  time: number;
  sites: SiteStatus[];
  travellers: TravellerStatus[];
  /** Milliseconds for each world second. */
  budget?: number;
  /** The share of the observer's range within which the budget lets the maps have bodies. */
  reach: number;
  /** Milliseconds that the maps take for each world second. */
  mapsCost?: number;
  /** Whether alibis can be looked for ahead of need. */
  canPrepare: boolean;
}

/** How a site beside the chosen one stands just now. */
export interface SiteFrame {
  site: string;
  frame: SceneFrame;
}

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
  observation: Observation;
  /** The level that the designer holds the site at, whatever the observer does. */
  pinnedLevel?: number;
  /** The site has a crowd map, so it cannot be held at any level but the finest. */
  hasCrowdMap: boolean;
  /** While the site has a focus, the agents who run at the finest level. */
  inFocus?: string[];
  /** The agents that wait in a pool or have retired. */
  absent: string[];
  watches: WatchView[];
  /** Set while the observer's path is recorded or replayed. */
  tape?: 'recording' | 'replaying';
  /** Where the observer of the run that was last reopened stood. `count` grows with each such run. */
  reopened?: Pick<PathPoint, 'at' | 'lookAt'> & { count: number };
  /** Why playing should stop after the turn just accepted. */
  halt?: { turnId: number; reason: string };
  /** Only in a world of several sites. All the rest is of the chosen one. */
  allSites?: SitesStatus;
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
