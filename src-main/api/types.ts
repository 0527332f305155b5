/** What the library takes and gives, as plain data. Times are in world seconds since the run began. */

import type { Action, Change } from '../engine/regions/events';
import type { Point, Viewpoint } from '../engine/regions/observer';
import type { Choice } from '../engine/world/detail/choice';

/** A project's folder: by path, with `/` between its parts, the text or the bytes of each file. */
export type ProjectFiles = Record<string, string | Uint8Array>;

/** How a world of any kind is opened. */
export interface SpatialOptions {
  /** Seeds all random choices, so that the same seed and calls give the same run. The default is the project's. */
  seed?: number;
  /** `full` runs everything at the finest level, whatever the observer does. The default is `adaptive`. */
  mode?: 'full' | 'adaptive';
  /**
   * What `save` gave, to go on from. It goes without `seed` and `mode`. A planning world goes on from the saved state,
   * and a map is played again from its start.
   */
  saved?: string;
  /** The real seconds after which any one call gives up with the code `limit`. By default there is no limit. */
  timeLimit?: number;
  /** Keeps the calls that change the run, so that `recording` can give them for a report of a bug. */
  record?: boolean;
}

/** How a planning world is opened. */
export interface WorldOptions extends SpatialOptions {
  /**
   * Keeps frames short: a level rises only once `prepare` has found its alibis, and `advance` spreads turns over
   * frames. By default `observe` finds the alibis at once.
   */
  sliced?: boolean;
  /** The coarsest level whose turns `advance` reports. Turns that are not reported run faster. The default is 1. */
  reportFromLevel?: number;
  /** How many of the latest alibis `advance` reports when a level rises. The default is 1; `history` has the rest. */
  reportAlibis?: number;
  /** About how much memory the histories of all sites may take, beyond which the oldest time is forgotten (64 MB). */
  historyBytes?: number;
  /** What `choices` gave in an earlier run. With them the same calls give the same run, whatever things cost now. */
  choices?: Choice[];
}

/**
 * How well the observer perceives one site. Give the game's own `observability` from 0 to 1, or else the `distance`
 * in metres and the `visibility`, which is the share of the site in view, for the project to weigh. `site` may be left
 * out where there is only one. With `focus`, the reading is only about those agents and places, and its observability is
 * 1 unless given. `centrality`, from 0 at the edge of the view to 1 in its middle, lets the site gain attention. An entry with `at` is an observer at a place.
 */
export type Reading =
  | ({ site?: string; focus?: string[]; centrality?: number } & (
      | { observability: number }
      | { distance: number; visibility: number }
    ))
  | { site?: string; focus: string[] }
  | (Viewpoint & { at: Point });

/** Where the observer is: at a place, or on the project's stored path, or with `null` nowhere. */
export type Observer = (Viewpoint & { readings?: Reading[] }) | 'path' | null;

/** How one site stands just now. */
export interface Site {
  /** Its name in alibi.json. The one site of a project that lists none has the project's name. */
  name: string;
  /** `[x, z]` in metres. */
  position: [number, number];
  /** The end of its latest turn, which lags the world's clock by less than a turn. */
  time: number;
  /** The level that runs. Level 1 is the coarsest. */
  level: number;
  /** The level that the pin, or else the observer, calls for. The budget or a missing alibi can keep `level` lower. */
  wanted: number;
  /** How many of its agents run at the finest level while the site itself is at level 1. */
  inFocus: number;
  /** Whether it is held at a level, by `pin` or by the project. */
  pinned: boolean;
  /** How well the observer perceives it, from 0 to 1. The project's thresholds turn this into a level. */
  observability: number;
  /** Its importance as it was set, plus what being seen lately adds. */
  importance: number;
  /** How much of the observer's attention it has, from 0 to 1. Looking at it raises this, and memory keeps it up. */
  attention: number;
  /** The milliseconds of computing that each world second takes at this level. */
  cost: number;
  /** Why a turn has no alibi, where that keeps the site coarse. */
  failure?: string;
}

/** Where a traveller is. It has either `at` or `journey`. */
export interface Traveller {
  /** Its name, which is the same at every site. */
  name: string;
  /** The site that it is at. */
  at?: string;
  /**
   * Its journey. It enters with the first turn of its destination that ends at or after `arrives`. With a `car`, which is
   * a body of the roads, that is the time for empty roads until the car has arrived.
   */
  journey?: { from: string; to: string; departs: number; arrives: number; car?: number };
  /** The site that it goes to as soon as it can leave. */
  bound?: string;
  /** Why it could not come or go, where an alibi was lacking. It tries again later. */
  hindrance?: string;
}

/** Facts and numbers by their PDDL, as `{ '(at ann shop)': true, '(coins ann)': 3 }`. A false fact is absent. */
export type Facts = Record<string, true | number>;

/** One way in which a question held. */
export interface Answer {
  /** The object for each of the question's variables, as `{ '?who': 'ann' }`. */
  objects: Record<string, string>;
  /** When it began to hold, or the start of the span that was asked about. */
  from: number;
  /** When it ceased to hold, or the end of that span. */
  to: number;
}

/** An action in an agent's story. */
export interface Deed extends Action {
  /** The site at which it happened. */
  site: string;
  /** The level at which it is told. */
  level: number;
  /** When it began. */
  time: number;
}

/** What is left of a site's time that it no longer remembers, because of the project's horizon or `historyBytes`. */
export interface Forgotten {
  /** The time up to which it is forgotten, or 0 where nothing is. */
  until: number;
  /** Kept events, the actions of `act` and `perform`, and changes other than rules and fades, oldest first. */
  events: { time: number; level: number; actions: Action[]; change?: Change }[];
  /** How many older ones are no longer listed. */
  dropped: number;
}

/** A goal that an agent found out of its reach. */
export interface FailedGoal {
  /** The agent's world-wide name. */
  agent: string;
  /** The goal as alibi.json has it. */
  goal: string;
  /** The goal's index in the project's `goals`. It is absent for a given goal, and for a traveller's way out. */
  index?: number;
  /** Why it was out of reach the last time. */
  reason: string;
  /** How often it failed. */
  times: number;
  /** When it first failed. */
  first: number;
  /** When it last failed. */
  last: number;
}

/** A stretch of world time. */
export interface Span {
  /** The default is the start of what is remembered. */
  from?: number;
  /** The default is now. */
  to?: number;
}

/** The number of a call that was begun. `Result` is what `finish` gives for it. */
export type Task<Result = unknown> = number & { readonly result?: Result };
