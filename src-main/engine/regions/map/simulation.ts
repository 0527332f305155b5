/**
 * The contract that each kind of map (crowd, traffic, units) implements. A `SpatialKind` loads a project into a
 * `Scenario`, and a scenario starts a `Simulation`. `views.ts` has the plain data that a simulation gives to the
 * window.
 */

import type { z } from 'zod';
import type { Job } from '../../base/job';
import type { Diagnostic } from '../../pddl/diagnostic';
import type { SettingsFile } from '../../project/settings/settings-file';
import type { ProjectSource } from '../../project/source/source';
import type { Dissimilarity } from '../definition';
import type { Mode, Outcome } from '../region';
import type { SpatialSettings } from './schema';
import type { Bounds, FrameRequest, Layout, Notice, Order, Scenery, SpatialFrame, Story, Viewpoint } from './views';

export interface StartOptions {
  seed: number;
  mode: Mode;
  job: Job;
  /** Returns milliseconds from any origin. It is used only to measure `overhead`, and never affects the run. */
  now?(): number;
}

/** One run of a crowd, traffic or units world: a pure function of its scenario, its options, `advance` and `order`. */
export interface Simulation {
  /** The present time in world seconds. */
  readonly time: number;
  readonly notices: readonly Notice[];
  /** Runs for the scenario's `tickSeconds`. Without a viewpoint nobody is watching. */
  advance(viewpoint: Viewpoint | undefined): void;
  /** What a tick costs now, counted in bodies at the finest level. It only reads, and takes constant time. */
  cost?(): number;
  /**
   * Carries out an order and returns a sentence on what was done. Throws a `Refusal`, and changes nothing, if it
   * cannot.
   */
  order(order: Order): string;
  /** This and the next three methods only read. They change nothing about the rest of the run. */
  frame(request?: FrameRequest): SpatialFrame;
  story(body: number): Story | undefined;
  /** How many bodies are at each level, coarsest first. */
  census(): number[];
  outcome(): Outcome;
  /** All that changes in the run, as plain objects, arrays and typed arrays. It is valid until the run goes on. */
  snapshot(): object;
  /**
   * A copy that goes on exactly as this one would. Given the `snapshot` of another run with the same scenario, seed and
   * mode, it goes on as that run would.
   */
  fork(state?: object): Simulation;
}

/** A project of one of the spatial kinds that has no errors. It holds no state of a run, so runs can share it. */
export interface Scenario<Settings extends SpatialSettings = SpatialSettings> {
  readonly settings: Settings;
  readonly layout: Layout;
  /** The world seconds between two readings of the observer, 0.1 or less. */
  readonly tickSeconds: number;
  /** Returns the scenery that lies within the bounds or reaches into them. */
  scenery(bounds: Bounds): Scenery;
  start(options: StartOptions): Simulation;
  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined;
}

export interface LoadContext<Settings> {
  settings: Settings;
  /** The settings file, which gives the places of settings and takes reports of faults in them. */
  file: SettingsFile<Settings>;
  source: ProjectSource;
  /** Reports a fault in another file. */
  report(diagnostic: Diagnostic): void;
}

export interface SpatialKind<Settings extends SpatialSettings = SpatialSettings> {
  schema: z.ZodType<Settings>;
  /**
   * Builds a scenario, or returns `undefined` after an error. It runs on every edit, so slow work that finds no fault
   * belongs in `start`.
   */
  load(context: LoadContext<Settings>): Scenario<Settings> | undefined;
  /**
   * Describes what `load` would generate and the heap that this takes. It is for kinds in which a few settings can ask
   * for much.
   */
  demand?(settings: Settings): { what: string; bytes: number } | undefined;
}
