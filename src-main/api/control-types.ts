/** What the calls give by which a game takes part in a site. */

import type { Action } from '../engine/regions/events';

/** An action that the game has been asked to carry out, and on which it has not yet reported. */
export interface PendingAction extends Action {
  /** The world time at which it was requested. */
  since: number;
}

/** How an action that the game carried out has counted. */
export interface Report {
  /** It is `cancelled` where the engine had already taken the action back. The report then changes nothing. */
  outcome: 'done' | 'failed' | 'interrupted' | 'cancelled';
  /** Why the outcome is not the one that was reported. */
  reason?: string;
}

/** A goal that was given to an agent while the world runs. */
export interface GivenGoal {
  /** The agent's world-wide name. */
  agent: string;
  /** The goal as it was given. */
  goal: string;
  /** Whether the goal stays once it is reached. */
  keep: boolean;
  /** Whether it holds now. Only a goal that is kept can. */
  holds: boolean;
}

/** A condition that is watched. */
export interface Watch {
  /** The condition as it was given. */
  condition: string;
  /** It is `null` while a hand-written level runs that has no words for the condition. */
  holds: boolean | null;
}
