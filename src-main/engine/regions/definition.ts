/** What a kind of region makes of a project: all that a `World` needs to start a run. */

import type { z } from 'zod';
import type { Diagnostic } from '../pddl/diagnostic';
import type { Readers } from '../project/loading/load';
import type { Geography } from '../project/project';
import type { ProjectSettings } from '../project/settings/schema';
import type { ProjectSource } from '../project/source/source';
import type { Observer, ObserverPath, Point } from './observer';
import type { Outcome, Region, RegionOptions } from './region';

/** The regions of one `kind` in alibi.json. */
export interface RegionKind {
  /** Reads and checks a project. It runs on every edit, so slow work that finds no fault waits until a run starts. */
  load(source: ProjectSource, readers?: Readers): LoadedWorld;
}

export interface LoadedWorld {
  /** It is absent where a diagnostic is an error. */
  definition?: WorldDefinition;
  diagnostics: Diagnostic[];
}

/** How far two runs differ. Both are shares, so 0.08 is 8%. In `signed`, errors can cancel. */
export interface Dissimilarity {
  absolute: number;
  signed: number;
}

/** A project that has no errors. It holds no state of a run, so runs share it and what it has worked out. */
export interface WorldDefinition {
  readonly kind: string;
  readonly name: string;
  /** The settings of alibi.json, with their defaults. */
  readonly settings: { seed: number };
  /** Two projects with the same fingerprint run alike, as after an edit of a comment. */
  readonly fingerprint: string;
  /** The names of the levels, coarsest first. */
  readonly levelNames: string[];
  /** The seconds of the longest step at any level. */
  readonly longestStep: number;
  /** The world seconds of the shortest whole step of any region, where that is known. */
  readonly shortestStep?: number;
  readonly regions: readonly RegionDefinition[];
  readonly path: ObserverPath;
  /** Where the observer is until the world is told otherwise. */
  readonly firstObserver: Observer;
  /** Regions with a `levelSwitch` need these. */
  readonly levelRules?: LevelRules;
  /** Regions with a `gate` need this. `speed` is in metres a second. */
  readonly travel?: { geography: Geography; speed: number };
  /**
   * The schemas of what a saved run holds: a region's state and, where the run keeps its inputs too, each command. The
   * inputs rebuild a state that was not saved or cannot be used.
   */
  readonly saving:
    | { state: z.ZodType; commands?: undefined }
    | { state?: z.ZodType; commands: Record<string, z.ZodType> };

  /** Returns `undefined` if neither run has anything to measure. */
  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined;
  /** Further ways in which two runs differ, by name. Compare's error is the worst of them and the dissimilarity. */
  otherMeasures?(reference: Outcome, other: Outcome): Map<string, Dissimilarity>;
  /** The same world with only one of its regions, and no travel. A world of one region needs no such method. */
  only?(region: string): WorldDefinition;
  /** It is set on what `only` gives. */
  readonly isPart?: boolean;
  /** Says in sentences what was edited since an earlier definition, beyond what restoring a region tells. */
  differencesFrom?(earlier: WorldDefinition): string[];
  /** Takes over what an earlier definition with the same fingerprint has worked out. */
  inherit?(earlier: WorldDefinition): void;
}

export interface RegionDefinition {
  readonly name: string;
  /** The centre, from which the observer's distance is measured. The default is the origin. */
  readonly position?: Point;
  /** From 0 to 1. The default is 0. */
  readonly importance?: number;
  readonly pinnedLevel?: number;
  /** The only level at which it can run. A site with a crowd map has one, as the map saves the work there. */
  readonly fixedLevel?: number;

  start(options: RegionOptions): Region;
  /**
   * Goes on from what `Region.save` gave. `notes` tell how an edited project differs from the run's. A world that keeps
   * its inputs may give nothing, and is then played again. `earlier` is the region that gave the state, if it still runs.
   */
  restore?(
    state: unknown,
    options: RegionOptions,
    shared: readonly string[],
    earlier?: Region,
  ): { region: Region; notes: string[] } | undefined;
  /** A copy of a region that has room for a command, if the region itself has none. The region is left as it is. */
  enlarge?(region: Region, command: { name: string; args: unknown }, options: RegionOptions): Region | undefined;
  /** Lets a region of an earlier definition with the same fingerprint go on under this one. */
  takeOver?(region: Region): void;
}

/** How observability is weighed, and which level it calls for. */
export interface LevelRules {
  /** The observability at which each level starts, coarsest first. */
  thresholds: number[];
  observer: Omit<ProjectSettings['observer'], 'path'>;
  /** The milliseconds of computing that all regions may take for each world second. */
  budget?: number;
}
