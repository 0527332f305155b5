import { create } from 'zustand';
import type { GraphView, LevelActions, PatternRow } from '../../../../src-main/engine/tools/graph/explorer/views';
import type { GraphStatistics } from '../../../../src-main/engine/tools/graph/statistics/statistics';
import type { CanvasControls } from '../canvas/graph-canvas';
import type { Framing } from '../drawing/camera';

export interface GraphSettings {
  /** The default is the level that runs. */
  level?: number;
  from: 'initial' | 'current';
  depth?: number;
  maxStates: number;
  tree: boolean;
  /**
   * The one agent that acts, or `EVERYBODY`. The default depends on the size of the world. This setting and the next two
   * also apply while the graph follows the world.
   */
  agent?: string;
  oneAgent: boolean;
  ignore: string[];
  windowSize: number;
}

export type Drawer = 'state' | 'statistics' | 'patterns';

/** What is known about the graph on show. It is forgotten with that graph. */
export interface Findings {
  view?: GraphView;
  statistics?: GraphStatistics;
  patterns?: PatternRow[];
  /** The one instance of the highlighted pattern that is shown alone. */
  instance?: number;
  /** The project has changed since it was generated. */
  isStale: boolean;
}

export interface GraphState extends Findings {
  /** The graph shows the states around the world's present one, and changes with it. */
  following: boolean;
  /** The default depends on whether one agent acts or all. */
  followDepth?: number;
  settings: GraphSettings;
  levels: LevelActions[];
  /** Grows with each new graph, after which old state numbers mean nothing. */
  generation: number;
  work?: { label: string; stop(): void };
  fault?: string;
  condition: string;
  conditionFault?: string;
  /** The box for a condition should take the focus. */
  isFindAskedFor?: boolean;
  drawer?: Drawer;
  showsLegend: boolean;
  /** The patterns are drawn as groups even while none is highlighted. */
  showsGroups: boolean;
  framing: Framing;
  /** Set by the canvas while it is mounted. */
  camera?: CanvasControls;
}

export const NO_FINDINGS: Findings = {
  view: undefined,
  statistics: undefined,
  patterns: undefined,
  instance: undefined,
  isStale: false,
};

export const useGraph = create<GraphState>(() => ({
  ...NO_FINDINGS,
  following: true,
  settings: {
    from: 'initial',
    depth: 3,
    maxStates: 100_000,
    tree: false,
    oneAgent: false,
    ignore: [],
    windowSize: 500,
  },
  levels: [],
  generation: 0,
  condition: '',
  showsLegend: true,
  showsGroups: true,
  framing: {},
}));

export function hasGraph(): boolean {
  return useGraph.getState().view !== undefined;
}

export function selectedState(): number | undefined {
  return useGraph.getState().view?.selection?.state;
}
