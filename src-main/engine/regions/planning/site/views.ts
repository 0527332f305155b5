/** What the window is told about a running world: plain data, small enough to copy each turn. */

import type { Place } from '../../../pddl/diagnostic';
import type { Call } from '../../../pddl/model';
import type { Horizon } from '../../../project/settings/horizon-schema';
import type { SceneFrame } from '../../../scene/scene';

/** The lane of actions that have no agent. No object can have this name. */
export const WORLD_AGENT = '(world)';

export interface LevelView {
  number: number;
  domainFile: string;
  observability: number;
  turnSeconds: number;
  isErrandLevel: boolean;
  /** The agents that exist at this level. */
  agents: string[];
}

export interface WorldView {
  name: string;
  seed: number;
  levels: LevelView[];
  /** The agents of all levels, then `WORLD_AGENT` if any action has none. */
  lanes: string[];
  /** The agents that act only when told to. */
  controlled: string[];
  /** The time of day at world time 0 as `06:00`, and the length of a day. */
  clock?: { start: string; daySeconds: number };
  /** How much of the past is remembered, in turns of level 1. Without it, all is. */
  horizon?: Horizon;
  hysteresis: number;
  weights: { proximity: number; visibility: number; importance: number };
  /** Metres from the site's centre at which proximity reaches 0. */
  proximityRange: number;
}

/** What the observer's senses report. */
export interface SensorReading {
  /** Metres from the site's centre. */
  distance: number;
  /** The unhidden share of the site, 0 when it is out of view. */
  visibility: number;
}

export interface Observation {
  proximity: number;
  visibility: number;
  observability: number;
}

export interface ActionView {
  agent: string;
  call: Call;
  /** `(move rover1 waypoint6 waypoint8)`. */
  text: string;
  /** Where the project gives the action a phrase. */
  sentence?: string;
  /** The world seconds for which it keeps its agent busy, where longer than a turn. */
  seconds?: number;
  /** It was forced, or a player chose it. */
  told?: boolean;
  /** Only in a turn of an errand level: the world time at which it began, and at which a trip ended. */
  start?: number;
  end?: number;
  /** It is a whole trip of an errand level. */
  isTrip?: boolean;
}

/** Something that befalls the world by no agent's action. Every finer level replays it at the same point. */
export interface OutsideChange {
  /** A `jump` sets a whole state, with no story of how. */
  kind: 'set' | 'reveal' | 'spawn' | 'retire' | 'rule' | 'fade' | 'jump';
  /** Of the rule or the agent. */
  name?: string;
  /** Where a traveller comes from (`spawn`) or leaves for (`retire`). At the start it comes from its home itself. */
  site?: string;
  /** As PDDL. */
  effect?: string;
  /** How often a rule fell due within one turn, where more than once. */
  times?: number;
  /** What was revealed, as PDDL, and the world time at which it held. */
  condition?: string;
  heldAt?: number;
}

/** Kept or told actions of a forgotten turn, or a forgotten outside change. */
export interface PastEvent {
  time: number;
  level: number;
  calls?: string[];
  change?: OutsideChange;
}

/** The time beyond the horizon: up to when, its turns, and how often a level was anchored to its end. */
export interface ForgottenTime {
  until: number;
  turns: number;
  anchors: number;
}

export interface TurnView {
  /** Stable for the life of the run. */
  id: number;
  level: number;
  /** World seconds. The turns of an alibi share out the time of what it explains. */
  start: number;
  end: number;
  /** Idle agents are left out. */
  actions: ActionView[];
  /** Set on an entry that is no turn: it has no actions and takes no time. */
  change?: OutsideChange;
  /** The world seconds by which its alibi takes longer than the turn had. */
  overrun?: number;
  /** Only on a turn that ran, not on one invented for an alibi. */
  observability?: number;
  /**
   * `finest` needs no alibi; `waiting` has none yet; `covered` is explained by the alibi of a later
   * turn; `near` has one with contradictions; `anchored` was given a finer state without a story.
   */
  status: 'finest' | 'waiting' | 'explained' | 'near' | 'covered' | 'anchored' | 'failed';
  alibi?: TurnView[];
  /** How many turns the alibi explains, where more than one. */
  covers?: number;
}

/** A fact that became true or false, or a number that moved (`null` is undefined). */
export type StateChange =
  | { kind: 'added' | 'removed'; text: string }
  | { kind: 'number'; text: string; from: number | null; to: number | null };

/** A fact or number on which a finer state and the coarser level disagree. */
export interface Contradiction {
  text: string;
  /** `missing`: the coarser level has it and the finer lacks it. */
  kind: 'missing' | 'extra' | 'number';
}

export interface RefinementFailure {
  turnId: number;
  /** The level of the turn without an alibi, and its number among that level's turns, from 1. */
  level: number;
  turnNumber: number;
  actions: ActionView[];
  /** False where a limit ended the search, so that an alibi may still exist. */
  proved: boolean;
  /** The facts in the way, each with a sentence on how. */
  obstacles: { fact: string; reason: string }[];
  /** One line that says all this. */
  message: string;
}

export interface AlibiStepView extends ActionView {
  /** For a step that the coarse turn does not have: why it was needed. */
  reason?: string;
  /** Where the action is declared. */
  place?: Place;
}

/** Everything about one turn, for the inspector. */
export interface TurnDetail {
  turn: TurnView;
  /** Its number among the turns of its level, from 1. */
  number: number;
  /** The turn whose alibi holds this one. */
  parentId?: number;
  /** The later turn whose alibi explains this one. */
  coveredBy?: number;
  /** The turn's own actions. */
  steps: AlibiStepView[];
  changes: StateChange[];
  alibi?: {
    turns: { id: number; steps: AlibiStepView[]; changes: StateChange[] }[];
    /** The finer level's changes over the whole alibi. */
    changes: StateChange[];
    accuracy: number;
    contradictions: Contradiction[];
  };
  failure?: RefinementFailure;
  /** How many more agents act than it tells of. */
  untoldAgents?: number;
}

/** A turn that is being shown and is not yet part of the history. */
export interface ProposalView {
  turn: TurnView;
  /** What will change if it is accepted. */
  pending: StateChange[];
}

/** Names a state: one side of a turn, or where the world now stands. */
export type Moment = { turnId: number; side: 'before' | 'after' } | 'now';

/** A turn as the preview shows it. */
export interface Shot {
  turnId: number;
  level: number;
  start: number;
  end: number;
  from: SceneFrame;
  to: SceneFrame;
}

export interface BranchView {
  id: number;
  name: string;
}

export interface WorldStatus {
  /** The level that is running. */
  level: number;
  /** World seconds at the end of the history. */
  time: number;
  /** The turns that ran, without those of alibis. */
  turnCount: number;
  /** Grows whenever the history changes, alibis included. */
  revision: number;
  observation?: Observation;
  /** The level that the designer holds the world at, whatever the observer does. */
  pinnedLevel?: number;
  /** Why the world runs coarser than the observer calls for. */
  failure?: RefinementFailure;
  /** Those within the horizon. */
  anchors: number;
  forgotten?: ForgottenTime;
}

export interface FactRow {
  text: string;
  name: string;
  terms: string[];
  kind: 'changing' | 'static' | 'derived';
  /** Only for a number. */
  value?: number;
}

export interface FactsView {
  level: number;
  /** Those that match the query, up to its limit. */
  rows: FactRow[];
  total: number;
}

/** Whether a call of an action can run in a state. */
export interface ActionVerdict {
  text: string;
  /** The conditions that fail, as PDDL. None where it can run. */
  unmet: string[];
}

export interface ActionsView {
  level: number;
  /** The names and parameters of the level's actions. */
  declared: { name: string; parameters: { name: string; objects: string[] }[]; place?: Place }[];
  /** The applicable actions that match the query, up to its limit. */
  applicable: ActionView[];
  total: number;
}

/** A dictated turn. */
export interface ScriptTurn {
  level: number;
  calls: Call[];
}

/** The history at one level, as far as that level knows it. */
export interface Trail {
  level: number;
  /** Each with the facts that differ after it. Where the level did not run or explain a turn, these are projected. */
  turns: { turnId: number; calls: Call[]; changes: StateChange[] }[];
}

/** How often an agent found one of its goals out of reach, and why it did the last time. */
export interface GoalFailure {
  agent: string;
  /** The goal as alibi.json has it, and its place in `goals`, which is absent for a traveller's way out. */
  goal: string;
  index?: number;
  reason: string;
  times: number;
  /** World seconds. */
  first: number;
  last: number;
}
