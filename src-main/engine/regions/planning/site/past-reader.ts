/** How the past of a site is read a little at a time, so that a question can be spread over many frames. */

import type { Paced } from '../../../base/paced';
import type { Call } from '../../../pddl/model';
import type { SiteState } from './site-state';
import type { AlibiFailure } from './site-turn';

/** An action that an agent did or took part in, with the turn that holds it. */
export interface PastAction {
  call: Call;
  turnId: number;
  level: number;
  /** World seconds. */
  time: number;
}

/** A time at which a question is judged. Its state is valid only until the next moment is asked for. */
export interface PastMoment {
  time: number;
  state: SiteState;
  /** Returns the last entry that ends by then, if that is known. */
  turnId(): number | undefined;
}

/** Reads the finest story as far as it has its alibis. */
export interface PastReader {
  /** Does the work that reading the first state at or after a time would otherwise do at one go. */
  seeking(time: number): Paced<void>;
  /**
   * Lists the state of a level at `from`, and after each later entry that ends by `to`. If `isEveryTurn`, it also lists
   * the ends of the turns in which nobody acted. An `undefined` is only a chance to pause.
   */
  moments(level: number, from: number, to: number, isEveryTurn: boolean): Iterable<PastMoment | undefined>;
  /** Lists what an agent did or took part in, in order. */
  actionsWith(agent: string, from: number, to: number): Paced<PastAction[]>;
  /** Gives back what it has borrowed. It must not be used afterwards. */
  close(): void;
}

/** The past of a site as it stood at one moment, whatever the site has done or forgotten since. */
export interface KeptPast<Simulation> {
  /** Works on its alibis until time is up, and says whether all are found. */
  prepare(isTimeUp: () => boolean): boolean;
  /** Finds the alibis that are still missing, and returns a copy of the simulation of which only the past may be read. */
  take(): { simulation: Simulation; failure?: AlibiFailure };
}
