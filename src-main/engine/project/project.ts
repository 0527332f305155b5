import type { Diagnostic, Place } from '../pddl/diagnostic';
import type { Call, Condition, Domain, Problem, Projection } from '../pddl/model';
import type { ProjectSettings } from './schema';

/** An action that stands for a fixed row of the next finer level's actions. */
export interface Macro {
  name: string;
  parameters: string[];
  steps: Call[];
}

export interface Level {
  /** 1 is the coarsest. */
  number: number;
  domainFile: string;
  domain: Domain;
  /** The project's problem as this level sees it. Goal parts that it cannot state are left out. */
  problem: Problem;
  /** How this level follows from the next finer one, beyond the names that they share. */
  projection?: Projection;
  macros: Macro[];
  /** The observability from which the level runs. */
  observability: number;
  turnSeconds: number;
}

/** A condition written in alibi.json, for the levels that can state it. */
export interface LevelCondition {
  text: string;
  condition: Condition;
  /** The numbers of those levels. */
  levels: number[];
}

/** A planning project that has no errors. */
export interface Project {
  name: string;
  settings: ProjectSettings;
  /** Coarsest first. */
  levels: Level[];
  never: LevelCondition[];
  /** Where a node of one of the models was written. */
  locate(node: object): Place | undefined;
}

export interface LoadedProject {
  /** Absent where a diagnostic is an error. */
  project?: Project;
  diagnostics: Diagnostic[];
}
