/** What the window is told about the run on show, whatever its kind, as plain data. */

import type { Scenery } from '../regions/map/views';
import type { WorldView } from '../regions/planning/site/views';
import type { CitySetup, CityView } from './city/views';
import type { MapSetup, MapView } from './maps/views';
import type { PackedScenes, PackedTurn } from './sites/packing';
import type { RunStatus, TurnPlace } from './sites/views';

export interface RunSummary {
  kind: string;
  name: string;
  seed: number;
  /** How far the main run had come when an edit restarted it, for as long as it can be carried on. */
  interruptedAt?: number;
}

export interface BranchSummary {
  id: number;
  name: string;
  /** It was made before an edit of the project, and is carried over when it is next shown. */
  isDormant: boolean;
  /** What could not be carried over. */
  notes: string[];
}

export interface PlaybackView {
  playing: boolean;
  speed: number;
  /** While this holds, the window keeps asking what to show. */
  isMoving: boolean;
  time: number;
  end: number;
  target?: number;
  pace?: number;
}

/** What changes only when another run or site is put on show, or the project or the list of branches changes. */
export interface RunView {
  summary: RunSummary;
  /** It is another run or site than the last one, so old turn ids mean nothing. */
  isAnother: boolean;
  branches: BranchSummary[];
  branchId: number;
  /** `index` is the chosen site's in the project. `scenes` come only after a load or a creation. */
  site?: { world: WorldView; index: number; scenes?: PackedScenes };
  map?: MapSetup;
}

/** All that the window draws. An optional part is left out where it is as it was in the last answer. */
export interface Showing {
  playback: PlaybackView;
  run?: RunView;
  site?: { place: TurnPlace; status?: RunStatus; turn?: PackedTurn };
  map?: { view: MapView; scenery?: Scenery };
  /** Only a planning world with maps has this. */
  city?: { view: CityView; setup?: CitySetup };
}
