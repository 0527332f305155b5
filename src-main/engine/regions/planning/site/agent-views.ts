/** What a game is told of agents. The library's declarations include this file, so it imports nothing. */

/** Where some agents are. Entry `i` of each array is about the same agent. */
export interface AgentPoints {
  /** Metres, in the coordinates of an observer's `at`. Both are NaN where the level is 0. */
  x: Float32Array;
  /** Metres along the second axis. */
  y: Float32Array;
  /** Radians from the x axis toward the y axis, in which it walks or last walked. */
  heading: Float32Array;
  /** The level at which it runs now, from 1. It is 0 for an agent who is not in the world, or is indoors on a crowd map. */
  level: Uint8Array;
}

/** Why an agent has no action. */
export interface Idleness {
  /**
   * - `away`: it waits in a pool, has retired or is on a journey.
   * - `controlled`: it acts only when it is told to.
   * - `busy`: its last action, or the rest that a denial gave it, is not over.
   * - `blocked`: it has a plan, but cannot take the next step in this turn.
   * - `planning`: it waits for its turn to look for a plan.
   * - `unreachable`: it has found no way to a goal.
   * - `content`: no goal asks anything of it, and it has not chosen to do anything else.
   */
  kind: 'away' | 'controlled' | 'busy' | 'blocked' | 'planning' | 'unreachable' | 'content';
  /** The reason in words, for a designer. */
  reason: string;
}

/** A goal that an agent pursues. */
export interface PursuedGoal {
  /** The goal as PDDL, with the agent's name in place of `?self`. */
  text: string;
  /** Its index in the project's `goals`. It is absent for any other goal, such as a traveller's way out. */
  index?: number;
}
