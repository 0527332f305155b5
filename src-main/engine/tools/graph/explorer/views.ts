/** What the window is told about a state graph: a few of its states, laid out. */

import type { Place } from '../../../pddl/diagnostic';
import type { Snapshot } from '../../../project/snapshot';
import type { Moment, Trail } from '../../../regions/planning/site/views';
import type { ActionChoice } from '../allowed-actions';
import type { PatternShape } from '../patterns/patterns';
import type { StateRole } from '../state-description';
import type { GraphLimit } from '../state-graph';

/** The world's history, and where in it the world is shown. */
export interface Trace {
  trail: Trail;
  moment: Moment;
}

export interface GraphRequest extends ActionChoice {
  level: number;
  /** The level's initial state by default. */
  start?: Snapshot;
  depth?: number;
  maxStates?: number;
  tree?: boolean;
  /** How many states to show at first. */
  windowSize: number;
  /** How many steps of the history to draw on each side of the current state. */
  historySteps: number;
}

export type GraphMark = 'current' | 'history' | 'path' | 'match' | 'pattern' | 'selected' | 'expandable' | 'primary';

export interface NodeView {
  id: string;
  /** Absent for a collapsed pattern. */
  state?: number;
  /** The position of its centre. */
  x: number;
  y: number;
  lines: string[];
  role: StateRole | 'macro';
  marks: GraphMark[];
}

/** A `primary` edge is the one that its target's difference refers to. */
export interface EdgeView {
  id: string;
  source: string;
  target: string;
  /** The action's name, and its objects. Empty for an edge of a collapsed pattern. */
  lines: string[];
  marks: GraphMark[];
}

export interface StateDetail {
  state: number;
  /** Negative before the start, on the history. */
  depth: number;
  role: StateRole;
  /** Its differences from the state before it. */
  changes: string[];
  /** The facts and numbers that can change. */
  facts: string[];
  /** Where a turn of the history ends in it. */
  turnId?: number;
  /** Once asked for: the actions of a shortest path from the start, or why there is none. */
  path?: string[] | { fault: string };
}

export interface Matches {
  count: number;
  /** The first of them, nearest the start first. */
  states: number[];
}

export interface GraphView {
  level: number;
  states: number;
  edges: number;
  depth: number;
  complete: boolean;
  limit?: GraphLimit;
  nodes: NodeView[];
  links: EdgeView[];
  /** Edges between the shown states that were left out, as too many to draw. */
  hiddenLinks: number;
  selection?: StateDetail;
  matches?: Matches;
  /** Indices into the pattern rows. */
  highlighted?: number;
  collapsed: number[];
}

export interface PatternRow {
  shape: PatternShape;
  actions: string[];
  count: number;
  /** How many of them can be visited. */
  kept: number;
  /**
   * The macro of the instance nearest the start, if one action can do what its steps do. `text` covers two of its
   * paths.
   */
  macro?: { name: string; text: string };
}

export interface LevelActions {
  actions: { name: string; place?: Place }[];
  hasAgents: boolean;
}
