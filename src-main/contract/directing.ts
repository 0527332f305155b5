import type { Place } from '../engine/pddl/diagnostic';
import type { AgentActionView, QueryAnswers } from '../engine/regions/planning/inspection/query';
import type { ActionView, GoalFailure, OutsideChange } from '../engine/regions/planning/site/views';
import type { BranchDifference, ChangeOrder, PathPoint, RunStatus, TurnOrder } from '../engine/studio/directing-views';
import type { Chunks } from './contract';
import type { OpenRun, ProposedTurn } from './world';

/** Times as in a script: `now`, world seconds, `02:00` or `day 2 02:00`. */
export interface Stretch {
  from: string;
  to: string;
}

/** The part of the `world` area by which a designer directs a run and asks about it. A refusal rejects the call. */
export interface DirectingMethods {
  forcible(args: { search: string; agent?: string; limit: number }): { actions: ActionView[]; total: number };
  changeTurn(order: TurnOrder): ProposedTurn;
  changeWorld(order: ChangeOrder): { status: RunStatus; change?: OutsideChange };
  watch(args: { text: string }): RunStatus;
  unwatch(args: { text: string }): RunStatus;

  /** From just after a turn, or without one from the end. */
  branch(args: { turnId?: number; newSeed: boolean }): OpenRun;
  deleteBranch(args: { id: number }): OpenRun;
  compareBranches(args: { ids: [number, number] }): BranchDifference;
  runScript(args: { file: string; text: string }): { run: OpenRun } | { place: Place; message: string };
  savedRun(): Chunks;
  openSavedRun(args: { name: string; text: string }): OpenRun;

  /** Opens a new run, in which the observer's path is recorded or replayed. */
  startTape(args: { mode: 'recording' | 'replaying' }): OpenRun;
  tapedPath(): PathPoint[];
  stopTape(): void;
  /** What the project offers a director. */
  repertoire(): {
    path: PathPoint[];
    pools: string[];
    countable: Record<'action' | 'fact' | 'number', string[]>;
  };

  /** Both may find alibis. `total` counts what the limit leaves out too. */
  ask(args: Stretch & { question: string; limit: number }): QueryAnswers & { from: number; to: number; total: number };
  refinePast(args: { until: string }): RunStatus;
  doings(args: Stretch & { agent: string; limit: number }): {
    doings: AgentActionView[];
    total: number;
    isFinest: boolean;
  };
  /** Those that failed most often first, each with the place of its goal in alibi.json. */
  failedGoals(args: { limit: number }): { failed: (GoalFailure & { place?: Place })[]; total: number };
  counters(): [name: string, count: number | null][];
  status(): RunStatus;
}
