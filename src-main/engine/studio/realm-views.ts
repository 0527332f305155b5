/** What the window is told about a world of several sites. */

import type { Observation, TurnView } from '../regions/planning/site/views';
import type { SceneFrame } from '../scene/scene';

export interface SiteStatus {
  name: string;
  level: number;
  /** The level that its observability calls for, which a budget or a missing alibi may deny it. */
  wanted: number;
  pinnedLevel?: number;
  observation: Observation;
  /** What the designer set, and what seeing the site lately adds to that. */
  importance: number;
  recentImportance: number;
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
  /** Whether alibis can be looked for ahead of need. */
  canPrepare: boolean;
}

/** How a site beside the chosen one stands just now. */
export interface Glimpse {
  site: string;
  frame: SceneFrame;
}

/** A row of the timeline: a site's heading, or an agent. A world of one site has only agents, and names no site. */
export type Lane =
  | { site?: string; agent: string }
  | { site: string; agent?: undefined; isOpen: boolean; agents: number; level: number };

export interface LaneQuery {
  /** The rows wanted. */
  first: number;
  count: number;
  /** Words that `site/agent` must all have. */
  filter: string;
  /** Whether all sites are open, or only the chosen one; and by name, those that the designer opened or closed. */
  areAllOpen: boolean;
  opened: [site: string, isOpen: boolean][];
  /** An agent of the chosen site whose row is asked for. Without one, the chosen site's heading is. */
  find?: string;
}

export interface TimelineQuery {
  from: number;
  to: number;
  limit: number;
  /** Pixels a second. Alibis too fine to be seen at it are left out. */
  scale?: number;
  /** Leaves out the actions of all other lanes. */
  lanes?: LaneQuery;
  /** Without `lanes`, leaves out the actions of all other agents. */
  agents?: string[];
}

export interface Track {
  turns: TurnView[];
  isSample: boolean;
  /** The world time before which its turns are forgotten. */
  forgottenUntil?: number;
}

export interface TimelineView extends Track {
  lanes?: {
    first: number;
    rows: Lane[];
    total: number;
    /** The row that was asked for, or -1. */
    found: number;
    /** Of the sites among the rows, but for the chosen one. */
    tracks: (Track & { site: string })[];
  };
}
