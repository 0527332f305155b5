import type { Call } from '../../../pddl/model';
import type { LevelCondition, Project } from '../../../project/project';

/** Tells whether a condition holds now, or gives `undefined` while the running level has no words for it. */
export type ConditionTest = () => boolean | undefined;

/** An action of one agent. */
export interface AgentCall {
  agent: string;
  call: Call;
}

/** Something that a game must be told. `time` is the world time of the finest turn at whose end it happened. */
export type Notice = { time: number } & (
  | { kind: 'watch'; condition: string; holds: boolean }
  | { kind: 'goal'; agent: string; goal: string; outcome: 'reached' | 'dropped' }
  | { kind: 'request'; call: Call }
  | { kind: 'cancel'; call: Call; reason: string }
);

/** What a `SiteControl` needs of the simulation that it steers. Only `stir` makes an agent decide again. */
export interface ControlHost {
  readonly project: Project;
  /** The world time at the end of the latest turn. */
  readonly time: number;
  hasAgent(agent: string): boolean;
  runsFinest(agent: string): boolean;
  /** `self` is the agent that `?self` stands for. Testing changes nothing about the run. */
  testOf(condition: LevelCondition, self?: string): ConditionTest;
  /** Replaces the goals that were given to an agent. */
  setGoals(agent: string, goals: readonly LevelCondition[]): void;
  /** Keeps an agent from acting, or lets it act again. An action of its own may still keep it busy until a world time. */
  setWaiting(agent: string, isWaiting: boolean, busyUntil?: number): void;
  /** Replaces the calls that agents neither choose nor plan with. */
  setBarred(calls: readonly AgentCall[]): void;
  stir(agent: string, dropsPlan: boolean): void;
}
