import { create } from 'zustand';
import type { WorldKind } from '../../src-main/engine/project/source/source';
import type { Scenery } from '../../src-main/engine/regions/map/views';
import type { Moment, ProposalView, WorldView } from '../../src-main/engine/regions/planning/site/views';
import type { Country, SceneFrame, SceneLayout } from '../../src-main/engine/scene/scene';
import type { BranchSummary, PlacedReading, RunStatus } from '../../src-main/engine/studio/directing-views';
import type { Reading, RunView, SpatialWorldView } from '../../src-main/engine/studio/old-map-session/views';

export interface Pose {
  from: SceneFrame;
  to: SceneFrame;
  /** From 0 to 1. */
  progress: number;
  level: number;
}

/** What the worker says of the run on show, and the selection that all panels share. */
export interface WorldState {
  /** Absent until a world of any kind is loaded. */
  run?: { kind: WorldKind; name: string; seed: number };
  /** The latest world time that the run has reached. */
  end: number;
  /** The speed that is reached, where the simulation cannot keep up. */
  pace?: number;
  /** The time that a seek is on its way to. */
  target?: number;
  /** What was last done to the observer, until the run has taken it. */
  observer?: Reading;

  map?: SpatialWorldView;
  mapView?: RunView;
  scenery?: Scenery;

  world?: WorldView;
  /** Of the chosen site, where there is a `country` of several. */
  scene?: SceneLayout;
  country?: Country;
  site: number;
  /** Another site is about to be chosen, so playing must not run on with this one. */
  isSiteDue?: boolean;
  status?: RunStatus;
  /** Grows whenever another run is put on show, after which old turn ids mean nothing. */
  runKey: number;
  branches: BranchSummary[];
  branchId: number;
  /** Why the project as it now stands is not the world on show. */
  fault?: string;

  playing: boolean;
  /** Turns a second. */
  speed: number;
  /** The playhead, in world seconds. It and `pose` change every animation frame. */
  time: number;
  pose?: Pose;
  /** The turn that the playhead is in or just after; absent where it rests at the end of the history. */
  shownTurnId?: number;
  /** The state on show. Ask the worker again when this, `runKey` or `status.revision` changes. */
  moment: Moment;
  /** The turn whose alibi is being replayed. */
  replayingId?: number;
  proposal?: ProposalView;
  /** The proposal waits for the designer's verdict, and is not accepted by itself. */
  isReviewing: boolean;

  selectedTurnId?: number;
  /** The time beyond the horizon is selected, while no turn is. */
  isPastSelected?: boolean;
  selectedObject?: string;
  reading?: PlacedReading;
  selectObject(name: string | undefined): void;
  reportReading(reading: PlacedReading): void;
}

export const useWorld = create<WorldState>((set) => ({
  site: 0,
  end: 0,
  runKey: 0,
  branches: [],
  branchId: 0,
  playing: false,
  isReviewing: false,
  speed: 1,
  time: 0,
  moment: 'now',
  selectObject: (selectedObject) => set({ selectedObject }),
  reportReading: (reading) => set({ reading }),
}));

export function hasWorld(): boolean {
  return useWorld.getState().run !== undefined;
}
