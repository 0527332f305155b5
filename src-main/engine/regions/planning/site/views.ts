/** Views of a running site for the window. They are plain data, and small enough to copy after every turn. */

import type { Place } from '../../../pddl/diagnostic';
import type { Call } from '../../../pddl/model';
import type { Horizon } from '../../../project/settings/horizon-schema';

/** The name that stands in for the agent of an action that has none. No object can have this name. */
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
  /** The timeline's lanes: the agents of all levels, then `WORLD_AGENT` if some action has no agent. */
  lanes: string[];
  /** The agents that act only when told to. */
  controlled: string[];
  /** The time of day at world time 0, such as `06:00`, and the length of a day in world seconds. */
  clock?: { start: string; daySeconds: number };
  /** How much of the past is remembered, in turns of level 1. If this is absent, everything is. */
  horizon?: Horizon;
  hysteresis: number;
  weights: { proximity: number; visibility: number; importance: number; attention: number };
  /** The distance from the site's centre at which proximity reaches 0, in metres. */
  proximityRange: number;
}

export interface Observation {
  proximity: number;
  visibility: number;
  observability: number;
}

export interface ActionView {
  agent: string;
  call: Call;
  /** The call as PDDL, such as `(move rover1 waypoint6 waypoint8)`. */
  text: string;
  /** The call in words. This is present if the project gives the action a phrase. */
  sentence?: string;
  /** The world seconds for which the action keeps its agent busy. This is present if that is longer than a turn. */
  seconds?: number;
  /** True if the action was forced or a player chose it. */
  told?: boolean;
  /**
   * The world times at which the action began and, for a trip, ended. Only actions in a turn of an errand level have
   * them.
   */
  start?: number;
  end?: number;
  /** True if the action is a whole trip of an errand level. */
  isTrip?: boolean;
}

/** A change that no agent's action causes. Every finer level replays it at the same point of the history. */
export interface OutsideChange {
  /**
   * A `jump` sets a whole state directly, without actions that lead there. An `action` is done at once, between two
   * turns, and a `reaction` is a rule that such an action set off. A `supply` holds what a game's supply changed.
   */
  kind: 'set' | 'reveal' | 'spawn' | 'retire' | 'rule' | 'fade' | 'jump' | 'action' | 'reaction' | 'supply';
  /** The name of the rule that fired, of the agent that came or left, or of what was supplied. */
  name?: string;
  /**
   * The site that a traveller comes from (`spawn`) or leaves for (`retire`). When a run starts, this is its home site.
   */
  site?: string;
  /** The call that was done at once. Such a change has no `effect`. */
  action?: string;
  /** Where that call was a walk on a crowd map, the world time at which the agent set out. */
  since?: number;
  /** Only a `spawn` that creates its object has this, which is that object's type. */
  type?: string;
  /** What the change does, as a PDDL effect. */
  effect?: string;
  /** How often a rule fired within one turn. This is present if that was more than once. */
  times?: number;
  /** What was revealed, as PDDL, and the world time at which it held. */
  condition?: string;
  heldAt?: number;
}

/** Something that stays on record from the forgotten time: the kept or told actions of a turn, or an outside change. */
export interface PastEvent {
  time: number;
  level: number;
  calls?: string[];
  change?: OutsideChange;
}

/**
 * A summary of the forgotten time: when it ends, how many turns it had, and how often a level was anchored to its end.
 */
export interface ForgottenTime {
  until: number;
  turns: number;
  anchors: number;
}

export interface TurnView {
  /** The id stays the same for the life of the run. */
  id: number;
  level: number;
  /**
   * The start and the end are in world seconds. The turns of an alibi divide up the time of the turns that it explains.
   */
  start: number;
  end: number;
  /** Idle agents are left out. */
  actions: ActionView[];
  /** This is set if the entry is an outside change, which has no actions and takes no time. */
  change?: OutsideChange;
  /** True if only the agents in focus ran at this level, and all others at level 1. */
  isFocused?: boolean;
  /** How many world seconds longer its alibi takes than the turn did. */
  overrun?: number;
  /** The observability at the time. Only a turn that ran has one, and a turn of an alibi does not. */
  observability?: number;
  /**
   * A `finest` turn needs no alibi, and a `waiting` one has none yet. A `covered` turn is explained by the alibi of a
   * later turn. A `near` turn has an alibi with contradictions. An `anchored` turn got a finer state without actions.
   */
  status: 'finest' | 'waiting' | 'explained' | 'near' | 'covered' | 'anchored' | 'failed';
  alibi?: TurnView[];
  /** The number of turns that the alibi explains. This is present if that is more than one. */
  covers?: number;
}

/** A fact that became true or false, or a number that changed. `null` stands for a number without a value. */
export type StateChange =
  | { kind: 'added' | 'removed'; text: string }
  | { kind: 'number'; text: string; from: number | null; to: number | null };

/** A fact or number on which a finer state and the coarser level disagree. */
export interface Contradiction {
  text: string;
  /** A `missing` fact holds only at the coarser level, and an `extra` fact only at the finer one. */
  kind: 'missing' | 'extra' | 'number';
}

/** An action that a coarse turn reported and that its alibi does not hold. */
export interface Omission {
  /** The coarse action, as PDDL. */
  action: string;
  reason: string;
}

export interface RefinementFailure {
  turnId: number;
  /** The level of the turn without an alibi, and its number among that level's turns, from 1. */
  level: number;
  turnNumber: number;
  actions: ActionView[];
  /** True if no alibi exists. False if a limit ended the search, so that there may still be one. */
  proved: boolean;
  /** The facts that stand in the way, each with the reason. */
  obstacles: { fact: string; reason: string }[];
  /** The whole failure in one sentence. */
  message: string;
}

export interface AlibiStepView extends ActionView {
  /** Why the step was needed. This is present for a step that the coarse turn does not have. */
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
    omissions: Omission[];
  };
  failure?: RefinementFailure;
  /** The agents whose actions this view holds, the most notable first. */
  agents: string[];
  /** The number of further agents that act in the turn but are left out of this view. */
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

export interface WorldStatus {
  /** The level that is running. */
  level: number;
  /** World seconds at the end of the history. */
  time: number;
  /** The turns that ran, without those of alibis. */
  turnCount: number;
  /** Grows whenever the history changes, alibis included. */
  revision: number;
  /** Why the world runs coarser than the observer calls for. */
  failure?: RefinementFailure;
  /** The number of anchors that stand in for an alibi. Anchors at the horizon do not count. */
  anchors: number;
  forgotten?: ForgottenTime;
}

export interface FactRow {
  text: string;
  name: string;
  terms: string[];
  kind: 'changing' | 'static' | 'derived';
  /** The value, if the row is a number and not a fact. */
  value?: number;
}

export interface FactsView {
  level: number;
  /** The rows that match the query, up to its limit. */
  rows: FactRow[];
  total: number;
}

/** Whether a call of an action can run in a state. */
export interface ActionVerdict {
  text: string;
  /** The conditions that fail, as PDDL. The list is empty if the call can run. */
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
  /**
   * Each turn with the changes that it made. Where the level did not run or explain a turn, the changes are projected.
   */
  turns: { turnId: number; calls: Call[]; changes: StateChange[] }[];
}

/** How often an agent found one of its goals out of reach, and why it did the last time. */
export interface GoalFailure {
  agent: string;
  /**
   * The goal as written, and its index in the `goals` of alibi.json. The problem's intentions are numbered after those.
   * A traveller's goal of leaving has no index.
   */
  goal: string;
  index?: number;
  reason: string;
  times: number;
  /** The world times of the first and the last failure, in seconds. */
  first: number;
  last: number;
}
