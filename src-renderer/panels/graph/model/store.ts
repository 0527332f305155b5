import { create } from 'zustand';
import type { GraphView, LevelActions, PatternRow } from '../../../../src-main/engine/tools/graph/explorer/views';
import type { GraphStatistics } from '../../../../src-main/engine/tools/graph/statistics/statistics';

export interface GraphSettings {
  /** The level that runs, by default. */
  level?: number;
  from: 'initial' | 'current';
  depth?: number;
  maxStates: number;
  tree: boolean;
  /** These two also hold while the graph follows the world. */
  oneAgent: boolean;
  ignore: string[];
  windowSize: number;
}

export type Drawer = 'state' | 'statistics' | 'patterns';

/** What the camera should bring into view. `ids` absent means everything. */
export interface Framing {
  ids?: string[];
  /** Keeps them large enough to read, around the first, even if the others then do not fit. */
  readable?: boolean;
  /** Leaves the camera alone where it already shows them so. */
  onlyIfNeeded?: boolean;
}

/** What is known of the graph on show, and is forgotten with it. */
export interface Findings {
  view?: GraphView;
  statistics?: GraphStatistics;
  patterns?: PatternRow[];
  /** Of the highlighted patterns: the one that is shown alone. */
  instance?: number;
  /** The project has changed since it was generated. */
  isStale: boolean;
}

export interface GraphState extends Findings {
  /** The graph is that of the states around the world's, and changes with it. */
  following: boolean;
  followDepth: number;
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
  framing: Framing;
  /** Set by the canvas while it is mounted. */
  camera?: { png(): Promise<Uint8Array>; svg(): string; zoomBy(factor: number): void };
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
  followDepth: 1,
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
  framing: {},
}));

export function hasGraph(): boolean {
  return useGraph.getState().view !== undefined;
}

export function selectedState(): number | undefined {
  return useGraph.getState().view?.selection?.state;
}
