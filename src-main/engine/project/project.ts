import type { Diagnostic, Place } from '../pddl/diagnostic';
import type { Call, Condition, Domain, Effect, Problem, Projection } from '../pddl/model';
import type { GuardedEffect } from '../pddl/walk';
import type { Errands, ProjectSettings } from './settings/schema';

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
  /** Set on an errand level, whose `domain` follows from the finest one and is not read from its file. */
  errands?: Errands;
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
  /** Coarsest first, where each level takes only the parts that it can state. */
  byLevel?: Condition[];
}

/** An effect written in alibi.json. Each level takes the parts that it can state. */
export interface LevelEffect {
  text: string;
  parts: (GuardedEffect & { levels: number[] })[];
}

/** When something applies: between two times of day, in hours, and under a condition. */
export interface TimedCondition {
  hours?: [from: number, to: number];
  when?: LevelCondition;
}

export interface Rule {
  name: string;
  /** It is due at the world times `first`, `first + every` and so on. */
  timing?: { first: number; every: number };
  when?: LevelCondition;
  effect: LevelEffect;
}

/** The variable by which goals and pools name their agent. */
export const SELF = '?self';

/** By action. The first entry that applies counts. */
export type Weights = Map<string, { when?: LevelCondition; weight: number }[]>;

/** How the agents of one level choose, and how long their actions take. */
export interface Habits {
  weights: Weights;
  idleWeight: number;
  /** By action, in world seconds. */
  durations: Map<string, number>;
}

/** What alibi.json says of time, intent and the rules of alibis, with its PDDL read. */
export interface Life {
  rules: Rule[];
  /** The project's, which are those of the finest level. */
  weights: Weights;
  /** Coarsest first, what holds at each level once its own keys override the project's. */
  habits: Habits[];
  goals: (TimedCondition & { agents: string[]; goal: LevelCondition; place: Place })[];
  arrivals: (TimedCondition & { holds: LevelCondition })[];
  /** By type. */
  pools: Map<string, { members: string[]; start?: LevelEffect }>;
  /** Agents that are absent until they arrive, and the effects that may befall them on coming and going. */
  travellers: { names: string[]; effects: LevelEffect[] };
}

export interface SiteDefinition {
  name: string;
  /** The project with this site's problem. Sites with the same problem have the same one. */
  project: Project;
  /** `[x, z]` in metres. */
  position: [number, number];
  importance: number;
  pinnedLevel?: number;
  /** With `?self` for the traveller. */
  leaves?: Condition;
  arrives?: Effect;
}

/** Sites go by their index. */
export interface TravellerDefinition {
  name: string;
  home: number;
  route?: number[];
  roams: boolean;
  stay: number;
  /** What its home's problem says of it that can change. */
  start: Pick<Problem, 'facts' | 'values'>;
}

export interface Road {
  between: [number, number];
  seconds: number;
}

/** A project's sites and what joins them. One that lists no sites has a single one. */
export interface Geography {
  sites: SiteDefinition[];
  /** Absent where travellers go straight from any site to any other. */
  roads?: Road[];
  travellers: TravellerDefinition[];
}

/** A planning project that has no errors. */
export interface Project {
  name: string;
  settings: ProjectSettings;
  /** Coarsest first. */
  levels: Level[];
  never: LevelCondition[];
  life: Life;
  /** The same for the projects of all sites. */
  geography: Geography;
  /** Where a node of one of the models was written. */
  locate(node: object): Place | undefined;
}

export interface LoadedProject {
  /** Absent where a diagnostic is an error. */
  project?: Project;
  diagnostics: Diagnostic[];
}

export const MAX_RULE_REPEATS = 1_000_000;
