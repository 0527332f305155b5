/** The workspaces: three arrangements of the same panels, each for one kind of work. */
import { ChartSpline, type LucideIcon, PencilRuler, Telescope } from 'lucide-react';
import type { WorldKind } from '../../../src-main/engine/project/source/source';
import type { DockArea } from './panels';

export type WorkspaceId = 'write' | 'watch' | 'analyse';

/** The share of its row or column that a part takes. A part without one takes what the others leave. */
interface Sized {
  share?: number;
  /** In pixels. It counts for more than the share. */
  least?: number;
}

/** A group of tabs. Its first panel that the world has is in front. */
export interface Slot extends Sized {
  panels: string[];
  /** Any other panel opens here if its area is one of these. */
  takes: DockArea[];
}

/** Parts side by side or above one another. The direction alternates with each step down. */
export interface Split extends Sized {
  parts: (Slot | Split)[];
}

export interface Arrangement extends Split {
  direction: 'row' | 'column';
}

export interface Workspace {
  id: WorkspaceId;
  title: string;
  icon: LucideIcon;
  summary: string;
  shortcut: string;
  arrangement(kind: WorldKind): Arrangement;
}

/** A planning world is mostly written and the others are mostly drawn, so their editors differ in width. */
function writing(kind: WorldKind): Arrangement {
  const isPlanning = kind === 'planning';
  return {
    direction: 'column',
    parts: [
      {
        share: isPlanning ? 0.6 : 0.68,
        parts: [
          { panels: ['design', 'files', 'search', 'outline', 'levels'], takes: ['left'], share: 0.14, least: 216 },
          {
            panels: ['editor', 'vocabulary', 'actions', 'schedule', 'rules'],
            takes: ['centre'],
            share: isPlanning ? 0.43 : 0.28,
          },
          { panels: ['preview', 'map', 'graph', 'abstraction'], takes: ['right'] },
        ],
      },
      {
        parts: [
          { panels: ['timeline', 'problems'], takes: ['bottom'], share: 0.58 },
          { panels: ['inspector', 'card', 'facts', 'plan'], takes: ['bottom-right'] },
        ],
      },
    ],
  };
}

function watching(): Arrangement {
  return {
    direction: 'row',
    parts: [
      {
        parts: [
          { panels: ['preview', 'map', 'editor'], takes: ['centre', 'right'] },
          { panels: ['timeline', 'problems'], takes: ['bottom'], share: 0.28, least: 264 },
        ],
      },
      {
        panels: ['inspector', 'card', 'facts', 'sites', 'direct', 'past'],
        takes: ['left', 'bottom-right'],
        share: 0.25,
        least: 390,
      },
    ],
  };
}

/** A map has no state graph, so its picture and the figures of its run stand beside the comparison. */
function analysing(kind: WorldKind): Arrangement {
  const takes: DockArea[] = ['left', 'bottom-right'];
  const beside: Slot | Split =
    kind === 'planning'
      ? { panels: ['abstraction', 'verification', 'plan', 'inspector'], takes, share: 0.3, least: 436 }
      : {
          share: 0.44,
          parts: [
            { panels: ['map'], takes: [], share: 0.6 },
            { panels: ['inspector'], takes },
          ],
        };
  return {
    direction: 'row',
    parts: [
      {
        parts: [
          { panels: ['graph', 'compare', 'profile', 'calibration', 'editor'], takes: ['centre', 'right'] },
          { panels: ['timeline', 'problems'], takes: ['bottom'], share: 0.22, least: 214 },
        ],
      },
      beside,
    ],
  };
}

export const WORKSPACES: Workspace[] = [
  {
    id: 'write',
    title: 'Write',
    icon: PencilRuler,
    summary: 'Edit the world beside its preview',
    shortcut: 'Alt+1',
    arrangement: writing,
  },
  {
    id: 'watch',
    title: 'Watch',
    icon: Telescope,
    summary: 'Play the world, and read its alibis',
    shortcut: 'Alt+2',
    arrangement: watching,
  },
  {
    id: 'analyse',
    title: 'Analyse',
    icon: ChartSpline,
    summary: 'Explore its states, derive levels and measure them',
    shortcut: 'Alt+3',
    arrangement: analysing,
  },
];

export function workspaceNamed(id: string | undefined): Workspace {
  return WORKSPACES.find((workspace) => workspace.id === id) ?? WORKSPACES[0];
}
