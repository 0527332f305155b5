import { type Goal, NEVER } from '../model/model';
import type { AgentRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import type { Aim } from '../planning/aim';
import type { Plan } from '../planning/plan';
import type { Routes } from '../planning/routes';
import type { GoalTask } from '../planning/task';
import type { Trip } from './trip';

/**
 * The *concerns* of an agent, on each of which it waits separately: what its goals and its own actions read, what its
 * actions with other agents read, what its plan depends on, and the reasons why its goals failed.
 */
export const [OWN, SOCIAL, PLAN, FAILURES] = [0, 1, 2, 3];
/** A traveller has no actions with others, so it uses that concern to wait on what its steps depend on. */
export const STEPS = SOCIAL;
export const CONCERNS = 4;
/** All concerns, as bits of `Agent.news`. */
export const ALL_NEWS = (1 << CONCERNS) - 1;

/** A goal that was out of reach. It is not tried again until its reason may have changed, nor before `notBefore`. */
export interface Setback {
  aim: Aim;
  isStale: boolean;
  notBefore: number;
  /** The factor by which the wait grows if the search gives up again. */
  patience: number;
}

/** What the agents of a role share in one run. */
export interface RoleData {
  role: AgentRole;
  routes: Routes | undefined;
  /** The aim that has no goals. Every other aim is reached by adding goals to it. */
  noAim: Aim;
  goals: GoalTask[];
  /** The tasks of the priority goals that agents of this role were given. */
  firstGoals: Map<Goal, GoalTask>;
  /** The goals whose hours include the present time. */
  activeGoals: GoalTask[];
  /**
   * The schemas that can have a weight above 0. The agent's own come first, and those with others from `firstSocial`
   * on.
   */
  choices: LiftedSchema[];
  firstSocial: number;
  agents: Agent[];
}

const NO_GOALS: readonly GoalTask[] = [];

/** One agent of a run. The world counts as one if it has actions. All times are numbers of turns. */
export class Agent {
  /** Has a bit for each concern about which something has changed since the agent last made a decision. */
  news = ALL_NEWS;
  /** The turn in which the agent is next examined. */
  wakeAt = NEVER;
  /** The turn in which its last action, or a rest that it was given, ends. */
  freeAt = 0;
  /** The turn in which it acts, unless something changes first. */
  dueAt = NEVER;
  /** The turn from which a goal that failed may be tried again. */
  retryAt = NEVER;
  /** The turn in which it was last listed as ready to act. */
  readyAt = -1;
  /** Until this turn another agent's plan names this one, so it takes no trips and can be found. */
  soughtUntil = 0;
  /**
   * The chance in each turn that it acts by weight, from which `dueAt` was drawn. -1 means that it must be drawn again.
   */
  chance = -1;
  /** True if some of its calls were only counted, because there are too many to test one by one. */
  isInCrowd = false;
  /** For each of its role's `choices`, the sum of the weights of its calls. */
  readonly weights: Float64Array;
  /** The goals that hold and that it keeps true. */
  kept: Aim;
  plan: Plan | undefined = undefined;
  /** An aim of many parts that the agent is working through. Its reachability need not be checked again. */
  campaign: Aim | undefined = undefined;
  setbacks: Setback[] = [];
  firstGoal: GoalTask | undefined = undefined;
  /** The goals that a game has given it. They come after `firstGoal`, and before those of its role. */
  givenGoals: readonly GoalTask[] = NO_GOALS;
  trip: Trip | undefined = undefined;
  /** At the errand level, whether it runs in the finest detail. */
  isInFocus = false;
  /** The turn in which it last began a trip. */
  setOutAt = -1;
  /** The action that it takes in the turn that is being chosen, if any. */
  schema: LiftedSchema | undefined = undefined;
  objects: readonly number[];
  isTold = false;
  /** The buffer that receives the objects of a call drawn by weight. */
  readonly drawn: number[];

  constructor(
    /** The agent's number among the objects. */
    readonly id: number,
    /** The agent's index among the agents. */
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
