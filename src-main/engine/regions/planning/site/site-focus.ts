import type { FocusRequest, Point } from '../../observer';
import type { SiteTurn } from './site-turn';

/** Where the places of a site are. `revision` changes whenever they may have moved. */
export interface PlaceFinder {
  readonly revision: number;
  of(place: string): Readonly<Point> | undefined;
}

/** World seconds for which an agent was in focus. `end` is infinity while it still is. */
export interface FocusPeriod {
  agent: string;
  start: number;
  end: number;
}

/**
 * Gives some agents of a site the finest level while the site itself stays at level 1. The site then takes the finest
 * level's turns, and its history shows them.
 */
export interface SiteFocus {
  readonly isOn: boolean;
  /** How many agents are in focus. */
  readonly count: number;
  /** Replaces the focus, or ends it. Its names must be those of objects, and no turn may be proposed when it begins or ends. */
  set(request: FocusRequest | undefined, places: PlaceFinder): void;
  has(agent: string): boolean;
  /** Lists the agents who have entered and left the focus since the last call, if any have. */
  takeChanges(): { entered: string[]; left: string[] } | undefined;
  /** Lists the remembered periods in the order of their starts. */
  periods(): FocusPeriod[];
  /** Returns the part of the latest turn that agents in focus did or took part in. */
  finePartOfLatest(): SiteTurn;
  /** Returns the rest of it as a turn of level 1: the deeds of the others, and the trips that have just ended. */
  coarsePartOfLatest(): SiteTurn;
}
