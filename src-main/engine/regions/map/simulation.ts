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
  /** Milliseconds from any origin, to measure `overhead`. It never affects the run. */
  now?(): number;
}

/** One run of a crowd, traffic or units world: a pure function of its scenario, its options, `advance` and `order`. */
export interface Simulation {
  /** World seconds. */
  readonly time: number;
  readonly notices: readonly Notice[];
  /** Runs for the scenario's `tickSeconds`. Without a viewpoint nobody is watching. */
  advance(viewpoint: Viewpoint | undefined): void;
  /** Gives a sentence on what was done, or throws a `Refusal` and changes nothing. */
  order(order: Order): string;
  /** These four only look: they change nothing about the rest of the run. */
  frame(request?: FrameRequest): SpatialFrame;
  story(body: number): Story | undefined;
  /** How many bodies are at each level, coarsest first. */
  census(): number[];
  outcome(): Outcome;
  /** A copy that goes on exactly as this one would, for seeking. */
  fork(): Simulation;
}

/** A project of one of the spatial kinds that has no errors. It holds no state of a run, so runs can share it. */
export interface Scenario<Settings extends SpatialSettings = SpatialSettings> {
  readonly settings: Settings;
  readonly layout: Layout;
  /** The world seconds between two readings of the observer, 0.1 or less. */
  readonly tickSeconds: number;
  /** What lies within or reaches into the bounds. */
  scenery(bounds: Bounds): Scenery;
  start(options: StartOptions): Simulation;
  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity;
}

export interface LoadContext<Settings> {
  settings: Settings;
  /** For the places of settings, and to report faults in them. */
  file: SettingsFile<Settings>;
  source: ProjectSource;
  /** For faults in other files. */
  report(diagnostic: Diagnostic): void;
}

export interface SpatialKind<Settings extends SpatialSettings = SpatialSettings> {
  schema: z.ZodType<Settings>;
  /** Runs on every edit, so what is slow and finds no fault waits for `start`. Gives nothing after an error. */
  load(context: LoadContext<Settings>): Scenario<Settings> | undefined;
  /** What `load` would generate, and the heap that this takes, where a few settings can ask for much. */
  demand?(settings: Settings): { what: string; bytes: number } | undefined;
}
