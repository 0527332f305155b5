/** What the timeline asks and is told about the turns of sites. */

import type { FocusPeriod } from '../../regions/planning/site/site-focus';
import type { ActionView, TurnView } from '../../regions/planning/site/views';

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

/** A walk on a crowd map. `turnId` is the history's entry at its end, which one that is under way has yet to get. */
export type WalkView = ActionView & { start: number; end: number; turnId?: number };

export interface Track {
  turns: TurnView[];
  /** The walks of the agents that were asked for. They are not among the turns. */
  walks?: WalkView[];
  isSample: boolean;
  /** The world time before which its turns are forgotten. */
  forgottenUntil?: number;
  /** When the agents that were asked for were in focus. */
  focus?: FocusPeriod[];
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
