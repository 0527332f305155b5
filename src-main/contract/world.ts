import type { Diagnostic } from '../engine/pddl/diagnostic';
import type { Snapshot } from '../engine/project/snapshot';
import type { ProjectSource } from '../engine/project/source/source';
import type {
  ActionsView,
  ActionVerdict,
  FactsView,
  Moment,
  PastEvent,
  ProposalView,
  ScriptTurn,
  Shot,
  Trail,
  TurnDetail,
  WorldView,
} from '../engine/regions/planning/site/views';
import type { Country, SceneFrame, SceneLayout } from '../engine/scene/scene';
import type { BranchSummary, PlacedReading, RunStatus } from '../engine/studio/directing-views';
import type { TimelineQuery, TimelineView } from '../engine/studio/realm-views';
import type { Chunks } from './contract';
import type { DirectingMethods } from './directing';
import type { SitesMethods } from './sites';

/** The run that is on show. Turn ids mean something only within one. */
export interface OpenRun {
  world: WorldView;
  /** The index of the chosen site. */
  site: number;
  status: RunStatus;
  branches: BranchSummary[];
  branchId: number;
}

export interface ProposedTurn {
  status: RunStatus;
  proposal: ProposalView;
  shot: Shot;
}

interface RowsAt {
  moment: Moment;
  /** Words that a row must all have. */
  search?: string;
  limit?: number;
}

/** The running world. */
export interface WorldArea extends DirectingMethods, SitesMethods {
  /** Gives nothing more for a project with errors, and then keeps the last good world unless `isNew`. */
  load(args: { source: ProjectSource; isNew: boolean }): {
    diagnostics: Diagnostic[];
    loaded?: { run: OpenRun; scene: SceneLayout; country?: Country; restarted: boolean };
  };
  /** After the first load, takes up the runs of the worker before, if any. Unless `isResumed`, they are branches. */
  recover(): { run: OpenRun; isResumed: boolean } | undefined;
  restart(args: { seed?: number }): OpenRun;
  playScript(args: { name: string; turns: ScriptTurn[]; thenLevel?: number }): OpenRun;
  jump(args: { snapshot: Snapshot }): OpenRun;
  switchBranch(args: { id: number }): OpenRun;

  /** These three may change the level, and so find alibis. */
  observe(args: { reading?: PlacedReading }): RunStatus;
  pinLevel(args: { level?: number }): RunStatus;
  propose(args: { reading?: PlacedReading }): ProposedTurn;
  accept(): RunStatus;
  deny(): RunStatus;

  /** The turns that ran between two world times, with their alibis; past `limit`, an even sample without them. */
  timeline(args: TimelineQuery): TimelineView;
  /** Where many agents act, it tells of a few, and of `agent` first. */
  detail(args: { turnId: number; agent?: string }): TurnDetail;
  /** Of a turn, of its neighbour by `step`, of the turn that ran at a time, or of the last that ran. */
  shot(args: { turnId: number; step?: 1 | -1 } | { time: number } | 'last'): Shot | undefined;
  /** The latest of what is still on record from beyond the horizon, and how many such events there were. */
  pastEvents(args: { limit: number }): { events: PastEvent[]; total: number };
  frame(args: { moment: Moment }): SceneFrame;
  snapshot(args: { moment: Moment }): Snapshot;
  historyFile(): Chunks;
  trail(args: { level: number }): Trail;
  facts(args: RowsAt): FactsView;
  actions(args: RowsAt): ActionsView;
  /** The calls of an action that come nearest to running; an absent term is left open. */
  whyNot(args: { moment: Moment; name: string; terms: (string | undefined)[] }): ActionVerdict[];
}

declare module './contract' {
  interface Areas {
    world: WorldArea;
  }
}
