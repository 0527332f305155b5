/** What `testimony` and `witnesses` give, as plain data. Times are in world seconds since the run began. */

import type { Deed } from './types';

/** An action in a testimony. Pass it to `witnesses` to learn who else saw it. */
export interface SeenDeed extends Deed {
  /** The witness `did` it or `saw` it. With a move its agent `came` into sight, or `went` out of it. */
  kind: 'did' | 'saw' | 'came' | 'went';
  /** When the witness first saw it. This is later than `time` if it was under way already. */
  seenAt: number;
  /** The area, or else the place, in which its agent then was. It is absent where the world has none. */
  place?: string;
}

/** A time for which another agent was in sight without a break, whether or not it did anything. */
export interface Encounter {
  kind: 'met';
  /** Its world-wide name. */
  agent: string;
  site: string;
  /** When it came into sight and when it went out of it, within the span that was asked about. */
  time: number;
  until: number;
  /** The area, or else the place, in which it was at first. */
  place?: string;
}

/** A time for which a testimony cannot tell what was seen. */
export interface Gap {
  /** The time is `forgotten` if it lies beyond the horizon, and `untold` if an anchor stands in for its alibi. */
  kind: 'forgotten' | 'untold';
  time: number;
  until: number;
}

/** One entry of a testimony. */
export type Sighting = SeenDeed | Encounter | Gap;

/** An agent who saw a deed. */
export interface Witness {
  /** Its world-wide name. */
  agent: string;
  /** When it first saw the deed. */
  seenAt: number;
  /** The area, or else the place, in which the witness then was. */
  place?: string;
}
