/**
 * This folder turns a project's files into a checked `Project`, which this file defines. `source/` describes the files
 * as text, `settings/` has the schemas of alibi.json, and `loading/load.ts` reads and checks everything. The other
 * files here answer questions about a loaded project.
 */

import type { Diagnostic, Place } from '../pddl/diagnostic';
import type { Call, Condition, Domain, Effect, Problem, Projection } from '../pddl/model';
import type { GuardedEffect } from '../pddl/walk';
import type { Errands, ProjectSettings } from './settings/schema';
import type { SiteCrowdSettings } from './settings/sites-schema';
import type { ProjectSource } from './source/source';

/** An action that stands for a fixed sequence of the next finer level's actions. */
export interface Macro {
  name: string;
  parameters: string[];
  steps: Call[];
}

export interface Level {
  /** The level's number. 1 is the coarsest. */
  number: number;
  domainFile: string;
  domain: Domain;
  /** The project's problem as this level sees it. Goal parts that it cannot state are left out. */
  problem: Problem;
  /** How this level follows from the next finer one, beyond the names that they share. */
  projection?: Projection;
  macros: Macro[];
  /** This is set on an errand level. Its `domain` is made from the finest one, and is not read from a file. */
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
  /**
   * The parts of the condition that each level can state, coarsest first. This is absent if a level takes all or
   * nothing.
   */
  byLevel?: Condition[];
}

/** An effect written in alibi.json. Each level takes the parts that it can state. */
export interface LevelEffect {
  text: string;
  parts: (GuardedEffect & { levels: number[] })[];
  /** True for the effect of a rule, which skips even the absent agents that it names. */
  isRule?: boolean;
}

/** When something applies: between two times of day, in hours, and under a condition. */
export interface TimedCondition {
  hours?: [from: number, to: number];
  when?: LevelCondition;
}

export interface Rule {
  name: string;
  /** If this is set, the rule is due at the world times `first`, `first + every` and so on. */
  timing?: { first: number; every: number };
  when?: LevelCondition;
  effect: LevelEffect;
}

/** The variable by which goals and pools name their agent. */
export const SELF = '?self';
/** The variables by which the conditions of `witnesses` name the one who sees and the one who is seen. */
export const [WITNESS, ACTOR] = ['?witness', '?actor'];

/** The weights of each action, keyed by its name. The first entry that applies gives the weight. */
export type Weights = Map<string, { when?: LevelCondition; weight: number }[]>;

/** How the agents of one level choose, and how long their actions take. */
export interface Habits {
  weights: Weights;
  idleWeight: number;
  /** The duration of each action in world seconds, keyed by its name. */
  durations: Map<string, number>;
}

/**
 * The parsed settings of alibi.json that bring a site to life: its rules, goals, weights, pools and conditions on
 * arrival.
 */
export interface Life {
  rules: Rule[];
  /** The project's own weights, which apply at the finest level. */
  weights: Weights;
  /** The weights and durations at each level, coarsest first, after its own keys have overridden the project's. */
  habits: Habits[];
  goals: (TimedCondition & { agents: string[]; goal: LevelCondition; place: Place })[];
  arrivals: (TimedCondition & { holds: LevelCondition })[];
  /** Who sees what, in terms of the finest level. */
  witnesses: { sight?: LevelCondition; when?: LevelCondition };
  /** The pools of agents that can be spawned, keyed by their type. */
  pools: Map<string, { members: string[]; start?: LevelEffect }>;
  /**
   * The agents that are absent until they arrive, and the effects that may be applied to them when they come and go.
   */
  travellers: { names: string[]; effects: LevelEffect[] };
}

export interface SiteDefinition {
  name: string;
  /** The project with this site's problem. Sites that have the same problem share this object. */
  project: Project;
  /** The site's position as `[x, z]`, in metres. */
  position: [number, number];
  importance: number;
  pinnedLevel?: number;
  crowd?: SiteCrowdSettings;
  /** The condition under which a traveller may leave, with `?self` for the traveller. */
  leaves?: Condition;
  arrives?: Effect;
}

/** An agent that travels between sites. Sites are given by their index. */
export interface TravellerDefinition {
  name: string;
  home: number;
  route?: number[];
  roams: boolean;
  stay: number;
  /** The changeable facts and numbers that its home's problem gives it. */
  start: Pick<Problem, 'facts' | 'values'>;
}

export interface Road {
  between: [number, number];
  seconds: number;
}

/** A project's sites and the roads between them. A project that lists no sites has a single one. */
export interface Geography {
  sites: SiteDefinition[];
  /** The roads. If this is absent, travellers go straight from any site to any other. */
  roads?: Road[];
  travellers: TravellerDefinition[];
  /** The crowd and traffic projects that the settings name, by their settings files. They are not yet checked. */
  maps?: Map<string, ProjectSource>;
}

/** An object that a run has created, or keeps room for. */
export interface LateObject {
  name: string;
  type: string;
  /** Once it has been created: how many were before it, and its first facts. The scene places it by these. */
  birth?: { order: number; facts: string[] };
}

/** A planning project that has no errors. */
export interface Project {
  name: string;
  settings: ProjectSettings;
  /** The levels, coarsest first. */
  levels: Level[];
  never: LevelCondition[];
  life: Life;
  /** The projects of all sites share this object. */
  geography: Geography;
  /** Only the project of a running site has these. Its problem declares them, and they are absent at the start. */
  lateObjects?: readonly LateObject[];
  /** Where a node of one of the models was written. */
  locate(node: object): Place | undefined;
}

export interface LoadedProject {
  /** The project. It is absent if any diagnostic is an error. */
  project?: Project;
  diagnostics: Diagnostic[];
}

export const MAX_RULE_REPEATS = 1_000_000;
