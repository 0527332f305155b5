/** What the window is told about a state graph: a few of its states, laid out. */

import type { Place } from '../../../pddl/diagnostic';
import type { ProjectEdit } from '../../../project/loading/project-edit';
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
  /**
   * Only this agent acts, and the others are held still. Such a graph has no history, in which all
   * act. With a name that is no agent's, a busy one is chosen.
   */
  agent?: string;
  /** The level's initial state by default. */
  start?: Snapshot;
  depth?: number;
  /** The graph is made less deep, but at least 1, until it has no more states than this. */
  readableStates?: number;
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
  /** Absent for a collapsed pattern, and for a fold, which stands for many states. */
  state?: number;
  /** Selecting this state opens the fold. */
  opens?: number;
  /** An index into the view's columns. */
  column: number;
  /** Rows count from 0, and need not be whole. Two nodes of one column are at least 1 apart. */
  row: number;
  lines: string[];
  role: StateRole | 'macro' | 'fold';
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

export interface ColumnView {
  /** One depth of the graph, a run of depths that only the history reaches, or a list of the depths that are not drawn. */
  kind: 'depth' | 'history' | 'deeper';
  /** The depth of its first state. */
  depth: number;
  /** How many states it has in the view, and in the whole graph. */
  drawn: number;
  states: number;
}

/** An instance of a pattern whose states are all in the view. */
export interface GroupView {
  /** An index into the pattern rows. */
  row: number;
  shape: PatternShape;
  /** As `diamond: move + take-image`. */
  name: string;
  nodes: string[];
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
  /** The one agent that acts, if the others are held still. */
  agent?: string;
  states: number;
  edges: number;
  depth: number;
  complete: boolean;
  limit?: GraphLimit;
  nodes: NodeView[];
  links: EdgeView[];
  columns: ColumnView[];
  /** The instances of the highlighted pattern. Without one, instances of all patterns that share no state. */
  groups: GroupView[];
  /** The names of the level's actions, in the order of its file. */
  actions: string[];
  /** Edges between the shown states that were left out, as too many to draw. */
  hiddenLinks: number;
  selection?: StateDetail;
  matches?: Matches;
  /** Indices into the pattern rows. */
  highlighted?: number;
  collapsed: number[];
}

export interface PatternMacro {
  name: string;
  steps: string[];
  /** The steps that it can stand in for. The graph takes the others far more often, so they are needed elsewhere. */
  replaces: string[];
  text: string;
}

export interface PatternRow {
  shape: PatternShape;
  actions: string[];
  count: number;
  /** How many of them can be visited. */
  kept: number;
  /** The macros of up to two paths through the instance nearest the start, where one action can do what a path does. */
  macros: PatternMacro[];
}

/** A level of the project, as it is or as an edit would leave it. */
export interface ComparedLevel {
  /** Its domain's file. */
  file: string;
  edit?: ProjectEdit;
  /** The macro that the edit adds, with the names of its steps. */
  added?: { name: string; steps: string[] };
}

export interface ComparisonRequest {
  before: ComparedLevel;
  after: ComparedLevel;
  depth: number;
  oneAgent: boolean;
  agent?: string;
}

export interface ComparedGraph {
  view: GraphView;
  /** For each depth from 0, the states and edges within that many steps. It ends where the graph does. */
  totals: { states: number; edges: number }[];
  /** The actions that count as several steps. */
  macros: { name: string; length: number }[];
}

export interface LevelActions {
  actions: { name: string; place?: Place }[];
  hasAgents: boolean;
}
