import type { ProjectEdit } from '../engine/project/loading/project-edit';
import type { Snapshot } from '../engine/project/snapshot';
import type { ProjectSource } from '../engine/project/source/source';
import type { Trail } from '../engine/regions/planning/site/views';
import type { MacroPlacement } from '../engine/tools/design/add-macro';
import type {
  ComparedGraph,
  ComparisonRequest,
  GraphRequest,
  GraphView,
  LevelActions,
  PatternRow,
  Trace,
} from '../engine/tools/graph/explorer/views';
import type { GraphStatistics } from '../engine/tools/graph/statistics/statistics';
import type { Chunks } from './contract';

/** One state graph at a time, seen through a window, and the exports of a project. States are named by number. */
export interface GraphArea {
  /** Keeps the last good project where this one has errors, unless `isNew`. The graph stays as it is. */
  load(args: { source: ProjectSource; isNew: boolean }): LevelActions[];
  /** Stopped, it keeps the graph as far as it got, and returns at once. */
  generate(args: GraphRequest): void;
  /** Draws the history, and with `condition` marks the states that meet it. */
  trace(args: { trace?: Trace; condition?: string }): GraphView;
  select(args: { state?: number }): GraphView;
  expand(args: { state: number }): GraphView;
  path(args: { state: number }): GraphView;
  /** Selects the first match. */
  find(args: { condition: string }): { view: GraphView; fault?: string };
  statistics(): GraphStatistics;
  patterns(): PatternRow[];
  /** With `instance`, shows that one alone. Without `group`, the window is again the first. */
  highlight(args: { group?: number; instance?: number }): GraphView;
  collapse(args: { group: number; isCollapsed: boolean }): GraphView;
  snapshot(args: { state: number }): Snapshot;
  /** Returns the edit that adds one of a pattern's macros to a level. It rejects with the reason if there is none. */
  addingMacro(args: { source: ProjectSource; group: number; name: string } & MacroPlacement): ProjectEdit;
  /** Generates two graphs of its own, and leaves the one on show as it is. */
  compare(args: { source: ProjectSource } & ComparisonRequest): [before: ComparedGraph, after: ComparedGraph];

  graphml(args: { light: boolean; withPatterns: boolean }): Chunks;
  domainText(args: { level: number }): string;
  /** The level's own problem, or one that begins in a state. */
  problemText(args: { level: number; start?: Snapshot }): string;
  planText(args: { trail: Trail }): string;
}

declare module './contract' {
  interface Areas {
    graph: GraphArea;
  }
}
