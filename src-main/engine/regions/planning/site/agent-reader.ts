/** What both kinds of simulation tell of their agents in the turn under way. Times are in world seconds. */

import { type Call, callFromText, callText } from '../../../pddl/model';
import { SELF } from '../../../project/project';
import type { Idleness, PursuedGoal } from './agent-views';
import type { SiteSimulation } from './site-simulation';

/** They stand for the place of an agent whom the running level puts nowhere, and of one who is not at the site. */
export const [NO_PLACE, ABSENT] = [-1, -2];

/** Where an agent is, and the step that it is taking. Places go by their index in a reader's `objects`. */
export class Motion {
  /** Where the facts put the agent. */
  place = NO_PLACE;
  /** Both are `place` if it stands still. */
  from = NO_PLACE;
  to = NO_PLACE;
  start = 0;
  end = 0;

  stand(place: number): void {
    this.step(place, place, place, 0, 0);
  }

  step(place: number, from: number, to: number, start: number, end: number): void {
    this.place = place;
    this.from = from;
    this.to = to;
    this.start = start;
    this.end = end;
  }
}

/** What one agent is doing, and what it means to do. */
export interface AgentReport {
  /** It has no `end` if the game carries it out. */
  action?: { call: Call; level: number; start: number; end?: number };
  /** The places that it is going to reach, in order. */
  route: string[];
  goal?: PursuedGoal;
  /** The actions that it means to take after the present one. */
  plan: Call[];
  idle?: Idleness;
}

/** Reads the agents of one site. It is valid until the site changes, and reading never changes the run. */
export interface AgentReader {
  /** An agent's *lane* is its index here. Both lists stay the same objects for as long as they have the same names. */
  readonly agents: readonly string[];
  readonly objects: readonly string[];
  /** The start and the length of the turn in which the agents take their steps. */
  readonly time: number;
  readonly turnSeconds: number;
  /** The level whose places the agents are at. In a lifted site that is always the finest. */
  readonly level: number;
  /** `place` is that of the agent's motion. It must be asked again after a change of the focus. */
  levelOf(lane: number, place: number): number;
  readMotion(lane: number, into: Motion): void;
  /** Tells whether an agent did or took part in an action of the turns that have run since a time. */
  hasActedSince(lane: number, time: number): boolean;
  report(lane: number): AgentReport;
}

/** Returns the action that the game or a crowd map is carrying out for an agent, if any. */
export function pendingAction({ control, project }: SiteSimulation, agent: string): AgentReport['action'] {
  const pending = control.handover.pendingOf(agent) ?? control.walks.of(agent);
  if (pending?.action === undefined) return undefined;
  return { call: callFromText(pending.action), level: project.levels.length, start: pending.since };
}

/** Tells whether a call of the turn under way is going to be handed to the game, so that the turn will not hold it. */
export function goesToGame({ control, proposal }: SiteSimulation, agent: string, call: Call): boolean {
  return control.takes(agent, call) && !proposal?.told?.some((told) => callText(told) === callText(call));
}

export function pursuedGoal(text: string, index: number | undefined, agent: string): PursuedGoal {
  const own = text
    .split(/([\s()]+)/)
    .map((word) => (word.toLowerCase() === SELF ? agent : word))
    .join('');
  return index === undefined ? { text: own } : { text: own, index };
}

/** The reasons for being idle, in the same words for both kinds of site. */
export const IDLE = {
  away: (): Idleness => ({ kind: 'away', reason: 'it is not in the world: it waits in a pool, or has retired' }),
  controlled: (): Idleness => ({ kind: 'controlled', reason: 'it is controlled, and acts only when it is told to' }),
  busy: (): Idleness => ({ kind: 'busy', reason: 'it must wait before it can act again' }),
  denied: (): Idleness => ({ kind: 'busy', reason: 'its action in this turn was denied' }),
  blocked: (step: string): Idleness => ({
    kind: 'blocked',
    reason: `its next step, ${step}, cannot be taken in this turn`,
  }),
  planning: (): Idleness => ({ kind: 'planning', reason: 'it waits for its turn to look for a plan' }),
  unreachable: ({ text }: PursuedGoal, why: string): Idleness => ({
    kind: 'unreachable',
    reason: `the goal ${text} is out of reach: ${why}`,
  }),
  content: (met: readonly PursuedGoal[], mayAct: boolean): Idleness => {
    const texts = met.map(({ text }) => text).join(', ');
    const goals = met.length === 0 ? 'no goal applies now' : `the goals that apply now are met: ${texts}`;
    const choice = mayAct ? 'it has not chosen to do anything in this turn' : 'there is nothing that it would do here';
    return { kind: 'content', reason: `${choice}, and ${goals}` };
  },
};
