/** What the library tells of agents, as plain data. Times are in world seconds since the run began. */

import type { Action } from '../engine/regions/events';
import type { AgentPoints, Idleness, PursuedGoal } from '../engine/regions/planning/site/agent-views';

/** How one agent stands just now. */
export interface AgentStatus {
  /** Its world-wide name. */
  name: string;
  /** The site that it belongs to or is at. It is absent on a journey. */
  site?: string;
  /** The level at which it runs now, from 1. It is 0 while it is not in the world. */
  level: number;
  /** Where the facts put it. During the turn in which it begins a step, that is still the place that it leaves. */
  place?: string;
  /** `[x, y]` in metres, as `positions` gives it. It is absent while it is not in the world. */
  position?: [number, number];
  /** Radians from the x axis toward the y axis. */
  heading?: number;
  /** On a crowd map: whether it has a body, walks or stands without one, or is indoors. Its position is then the door. */
  body?: 'embodied' | 'hidden' | 'indoors';
  /** What it is doing. On a trip of an errand level, this is the step that it is taking. One that the game carries out has no `end`. */
  action?: Action & { start: number };
  /** The places that it is going to reach, in order. On a journey they are sites. */
  route: string[];
  /** The goal that its plan is for. */
  goal?: PursuedGoal;
  /** The actions that it means to take after the present one. */
  plan: Action[];
  /** Why it has no action. */
  idle?: Idleness;
  /** The journey of a traveller who is on the road. */
  journey?: { from: string; to: string; departs: number; arrives: number; car?: number };
}

/** Where all agents are. Entry `i` of each array is about entry `i` of `roster()`. */
export interface Positions extends AgentPoints {
  /** It changes when the list that `roster` gives does, as when an agent is created. */
  revision: number;
}
