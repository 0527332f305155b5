import { create } from 'zustand';
import type { Scenery } from '../../src-main/engine/regions/map/views';
import type { Observer } from '../../src-main/engine/regions/observer';
import type { Moment, ProposalView, WorldView } from '../../src-main/engine/regions/planning/site/views';
import type { Country, SceneFrame, SceneLayout } from '../../src-main/engine/scene/scene';
import type { CityRequest, CitySetup, CityView } from '../../src-main/engine/studio/city/views';
import type { MapRequest, MapSetup, MapView } from '../../src-main/engine/studio/maps/views';
import type { RunStatus } from '../../src-main/engine/studio/sites/views';
import type { BranchSummary, RunSummary } from '../../src-main/engine/studio/views';

/** Where everything on a site stands, part of the way through a turn. */
export interface Pose {
  from: SceneFrame;
  to: SceneFrame;
  /** From 0 to 1. */
  progress: number;
  level: number;
  /** Whether the turn is one of the history. `inFocus` then lists who was in focus, if the site had a focus. */
  isPast: boolean;
  inFocus?: string[];
}

/** What every kind of world has. */
interface RunState {
  /** It is absent until a world is loaded. */
  run?: RunSummary;
  /** It grows whenever another run or site is put on show, after which old turn ids mean nothing. */
  runKey: number;
  branches: BranchSummary[];
  branchId: number;
  /** Why the project as it now stands is not the world on show. */
  fault?: string;
  playing: boolean;
  /** Turns a second at a site, and world seconds a second wherever there is a map. */
  speed: number;
  /** The speed that is reached, where the simulation cannot keep up. */
  pace?: number;
  /** The playhead, in world seconds. It may change with every animation frame. */
  time: number;
  /** The latest world time that the run has reached. */
  end: number;
  /** The time that a seek is on its way to. */
  target?: number;
  /** Where the observer was last put, until the worker has been told. Setting it tells the worker. */
  observer?: Observer;
}

/** What only a planning world has. All but `country` is about the chosen site. */
interface SiteState {
  world?: WorldView;
  scene?: SceneLayout;
  /** Only a project that lists its sites has one. */
  country?: Country;
  /** The index of the chosen site in the project. */
  site: number;
  status?: RunStatus;
  pose?: Pose;
  /** The turn that the playhead is in or just after. It is absent where the playhead rests at the end of the history. */
  shownTurnId?: number;
  /** The state on show. Ask the worker again when this, `runKey` or `status.revision` changes. */
  moment: Moment;
  /** The turn whose alibi is being replayed. */
  replayingId?: number;
  /** The turn on show, where it has not yet been taken. */
  proposal?: ProposalView;
  /** The proposal waits for the designer's verdict, and is not accepted by itself. */
  isReviewing: boolean;

  selectedTurnId?: number;
  /** The time beyond the horizon is selected, while no turn is. */
  isPastSelected?: boolean;
  selectedObject?: string;
  selectObject(name: string | undefined): void;
}

/** What only a crowd, traffic or units world has. */
interface MapRunState {
  map?: MapSetup;
  mapView?: MapView;
  scenery?: Scenery;
  /** What the panels want to see. It goes with every question of what to show. */
  mapRequest?: MapRequest;
}

/** What only a planning world with maps has. */
interface CityRunState {
  city?: CitySetup;
  cityView?: CityView;
  /** What the preview wants to see. It goes with every question of what to show. */
  cityRequest?: CityRequest;
}

/** What the worker says of the run on show, and the selection that all panels share. */
export type WorldState = RunState & SiteState & MapRunState & CityRunState;

export const useWorld = create<WorldState>((set) => ({
  runKey: 0,
  branches: [],
  branchId: 0,
  playing: false,
  speed: 1,
  time: 0,
  end: 0,
  site: 0,
  moment: 'now',
  isReviewing: false,
  selectObject: (selectedObject) => set({ selectedObject }),
}));

export function hasWorld(): boolean {
  return useWorld.getState().run !== undefined;
}

/** The name by which calls know the chosen site. It is absent where the run has only one. */
export function chosenSite(): string | undefined {
  return useWorld.getState().status?.allSites?.chosen;
}

/** Forgets the run on show. Whether the window plays, and how fast, stays as it is. */
export function closeWorld(): void {
  const { runKey, playing, speed } = useWorld.getState();
  useWorld.setState({ ...useWorld.getInitialState(), runKey: runKey + 1, playing, speed }, true);
}
