import { type Goal, NEVER } from '../model/model';
import type { AgentRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import type { Aim } from '../planning/aim';
import type { Plan } from '../planning/plan';
import type { Routes } from '../planning/routes';
import type { GoalTask } from '../planning/task';
import type { Trip } from './trip';

/**
 * What an agent can wait on, each apart from the others: what its goals and its own actions read, what its actions with
 * others read, what its plan rests on, and the reasons why goals failed.
 */
export const [OWN, SOCIAL, PLAN, FAILURES] = [0, 1, 2, 3];
/** A traveller has no actions with others, and waits in their stead on what its steps depend on. */
export const STEPS = SOCIAL;
export const CONCERNS = 4;
/** As bits of `Agent.news`. */
export const ALL_NEWS = 2 ** CONCERNS - 1;

/** A goal that was out of reach. It is not tried again until its reason may have changed, nor before `notBefore`. */
export interface Setback {
  aim: Aim;
  isStale: boolean;
  notBefore: number;
  /** The factor on the wait if the search gives up again. */
  patience: number;
}

/** What the agents of a role share in one run. */
export interface RoleData {
  role: AgentRole;
  routes: Routes | undefined;
  /** The aim of no goals, from which the others are reached. */
  noAim: Aim;
  goals: GoalTask[];
  /** By goal, those that some of its agents were given to go before the others. */
  firstGoals: Map<Goal, GoalTask>;
  /** Those whose hours are on. */
  activeGoals: GoalTask[];
  /** The schemas that can have a weight above 0: first the agent's own, then from `firstSocial` on those with others. */
  choices: LiftedSchema[];
  firstSocial: number;
  agents: Agent[];
}

/** One agent of a run, or the world where that acts. All times are turns. */
export class Agent {
  /** A bit for each concern about which something has changed since it last thought. */
  news = ALL_NEWS;
  /** When it is next looked at. */
  wakeAt = NEVER;
  /** When its last action, or a rest that it was given, ends. */
  freeAt = 0;
  /** When it acts, unless something changes first. */
  dueAt = NEVER;
  /** When a goal that failed may be tried again. */
  retryAt = NEVER;
  /** The turn in which it was last listed as ready to act. */
  readyAt = -1;
  /** Until then another agent's plan names it, so it stays where it can be found. */
  soughtUntil = 0;
  /** The chance for each turn that it acts by weight, as `dueAt` was drawn; -1 where that must be drawn anew. */
  chance = -1;
  /** Some of its calls were counted and not listed, since there are too many to test one by one. */
  isInCrowd = false;
  /** By place among its cast's choices, the sum of the weights of its calls. */
  readonly weights: Float64Array;
  /** The goals that hold and that it keeps true. */
  kept: Aim;
  plan: Plan | undefined = undefined;
  /** An aim of many parts that it is working through, and that need not be shown to be within reach again. */
  campaign: Aim | undefined = undefined;
  setbacks: Setback[] = [];
  firstGoal: GoalTask | undefined = undefined;
  trip: Trip | undefined = undefined;
  /** The turn in which it last set out. */
  setOutAt = -1;
  /** What it does in the turn that is being chosen, if anything. */
  schema: LiftedSchema | undefined = undefined;
  objects: readonly number[];
  isTold = false;
  /** Where a call that is drawn by weight is written. */
  readonly drawn: number[];

  constructor(
    /** Its number as an object. */
    readonly id: number,
    /** Its place among the agents. */
    readonly lane: number,
    readonly roleData: RoleData,
    readonly isControlled: boolean,
    mostParameters: number,
  ) {
    this.weights = new Float64Array(roleData.choices.length);
    this.kept = roleData.noAim;
    this.drawn = [];
    while (this.drawn.length < mostParameters) this.drawn.push(0);
    this.objects = this.drawn;
  }
}
