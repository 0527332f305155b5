/**
 * What a region must do. A region is a part of the world that runs by its own rules: a planning site, or a map with a
 * crowd, traffic or units. The `World` owns the clock and chooses the detail, and only it calls what changes a region.
 */

import type { Job } from '../base/job';
import type { Paced } from '../base/paced';
import type { Problem } from '../pddl/model';
import type { WorldEvent } from './events';
import type { FocusRequest, PlacedObserver, Sight } from './observer';

/** By name, what can be done to a region. Each takes plain data, and throws a `Refusal` where it cannot be done. */
export type Commands = Record<string, (args: never) => unknown>;

/** What a run came to, as plain data. */
export interface Outcome {
  /** They are named in plain words, as `mean travel time`. Each mean is in seconds. */
  counters: Record<string, number>;
  /** Whatever else the kind of region needs to tell how far two runs differ. */
  samples: Record<string, Float64Array>;
  /** The seconds of all bodies or sites that were in view, and the seconds of all. Only adaptive runs need count. */
  seen: number;
  total: number;
  /** The milliseconds that went into changing between levels, where they were measured. */
  overhead?: number;
  /** The milliseconds that went into what was in view, where they were measured. */
  seenMilliseconds?: number;
  /** The first time that a rise found no alibi, in words. */
  failure?: string;
  /** The anchors that stand in for an alibi. */
  anchors?: number;
}

export interface Region {
  readonly name: string;
  /** The world time at which its latest step ended. It lags the world's clock by less than a step. */
  readonly time: number;
  /** When the step that is under way ends. A step is a site's turn or a map's tick. */
  readonly stepEnd: number;
  readonly stepSeconds: number;
  /** Whether `runTo` may be given many steps at once. Otherwise the world asks for one at a time. */
  readonly runsInBulk: boolean;
  readonly commands: Commands;
  /** A region that runs at one level as a whole has this. Any other one details what the observer can see of it. */
  readonly levelSwitch?: LevelSwitch;
  /** A region that travellers can enter and leave has this. */
  readonly gate?: Gate;
  /** Whether it has added to what its project defines, as a site does when it creates objects. */
  readonly hasOwnProject?: boolean;

  /** Runs the steps that end by `end`, which is the end of a step. Where it is stopped, `time` tells how far it came. */
  runTo(end: number, observerAt: (time: number) => PlacedObserver | undefined): void;
  /**
   * Runs as much of the step under way as is over by a time, where the step can run in pieces. The run is the same
   * either way, provided that this is called before each input that concerns the region.
   */
  catchUp?(time: number): void;
  /** How many of its bodies run at each level, coarsest first. A site counts as one. */
  census(): number[];
  /** A counter is `null` where no level that ran has a word for it. */
  counters(): Map<string, number | null>;
  outcome(): Outcome;
  /** A copy that goes on exactly as this one would, unless `options.seedShift` gives it new luck. */
  fork(options: RegionOptions & { seedShift: number }): Region;
  /**
   * Its state as JSON data. A region that gives none is restored by playing the world's inputs again. `share` stores a
   * text once for all regions, and gives its index in the list that `restore` gets.
   */
  save?(share: (text: string) => number): unknown;
  /** Works like `save` after `catchUp(time)`. The region may go on while the work is done. */
  saving?(share: (text: string) => number, time: number): Paced<unknown>;
}

/** How the world changes the level of a region that runs at one level as a whole. Level 1 is the coarsest. */
export interface LevelSwitch {
  readonly level: number;
  /** Whether its last rise ended for lack of an alibi. */
  readonly hasFailed: boolean;
  /** After a failed rise this is false for a while, which grows with each failure. */
  readonly mayRetry: boolean;
  /** Whether questions have asked for alibis that are not found yet, and whether its next step would need them. */
  readonly owesAlibis?: boolean;
  readonly isHeldUp?: boolean;
  /** Whether the game watches a condition there, has given a goal or carries out actions. */
  readonly isSteered?: boolean;
  /** The steps that it has run so far. */
  readonly stepCount: number;
  readonly agentCount: number;
  /** A region without this knows of no agents or places. */
  readonly focusing?: Focusing;

  /** The milliseconds of computing that a world second takes at a level, measured or else estimated. */
  costOf(level: number): number;
  /** Whether `setLevel` has anything to do and may do it now. */
  isReadyFor(level: number): boolean;
  /** Ends the step under way early, by a time within it, so that a rise need not wait. Says whether it could. */
  cutStep(time: number): boolean;
  /** Runs at that level from now on, or at the finest one short of it for which all alibis are found. */
  setLevel(level: number): void;
  /** Works ahead on the alibis that a rise needs, until time is up, and says whether all are found. */
  prepare(level: number, isTimeUp: () => boolean): boolean;
  /** Works ahead on its agents' plans for the next step, until `mustStop`, which is told how many wait. Says whether all are made. */
  thinkAhead?(mustStop: (waiting: number) => boolean): boolean;
  /** Works until time is up, and says whether no alibi is owed any more. */
  findOwedAlibis?(isTimeUp: () => boolean): boolean;
  /** Lets the next rise be tried at once, even if the last one failed. */
  allowRetry(): void;
  /** The region notes this on the steps that follow, for the timeline. */
  noteObservability(observability: number): void;
}

/** How the world gives the finest level to a part of a region. */
export interface Focusing {
  /** Whether the region can stay at level 1 around a focus. Otherwise a focus raises all of it. */
  readonly isPossible: boolean;
  readonly isOn: boolean;
  /** How many agents are in focus. */
  readonly count: number;

  /** Throws a `Refusal` for a name that the region does not have. */
  requireNames(names: readonly string[]): void;
  /** Whether an observer's range reaches the ground that the region's places cover. */
  isWithin(sight: Sight): boolean;
  set(request: FocusRequest | undefined): void;
}

/** The facts and numbers that go with a traveller. */
export type Belongings = Pick<Problem, 'facts' | 'values'>;

/** How travellers enter and leave a region. A method that lacks an alibi throws a `Refusal` and changes nothing. */
export interface Gate {
  has(traveller: string): boolean;
  /** Makes the traveller head for the exit before all its other goals, or lets it be. */
  setLeaving(traveller: string, isLeaving: boolean): void;
  isReadyToLeave(traveller: string): boolean;
  belongingsOf(traveller: string): Belongings;
  /** Takes the traveller out, and gives what it carries away. */
  release(traveller: string, towards: string): Belongings;
  /** Brings the traveller in, and gives the belongings that the region has no objects for, which stay packed. */
  admit(traveller: string, from: string, pack: Belongings): Belongings;
}

/** `full` runs everything at the finest level, and `adaptive` lets the observer decide. */
export type Mode = 'full' | 'adaptive';

/** Which events a game wants, and where they go. */
export interface Reporting {
  /** The coarsest level whose turns are reported. Turns that are not can run in bulk. */
  fromLevel: number;
  /** How many of the latest alibis are reported when a level rises. */
  alibis: number;
  emit(event: WorldEvent): void;
}

/** What the world gives each of its regions. */
export interface RegionOptions {
  /** The seed of the whole world. */
  seed: number;
  mode: Mode;
  job: Job;
  /** Milliseconds from any origin, to measure costs. Without it they are estimated. */
  now?(): number;
  /** Without it no events are made. */
  reporting?: Reporting;
  /** Nothing is forgotten, whatever the project's horizon and the memory that it takes. */
  remembersAll?: boolean;
  /** About how much memory the histories of all regions may take together. */
  historyBytes?: number;
}
