import { create } from 'zustand';
import type { PlanLimits } from '../../../src-main/contract/planner';
import type { Progress } from '../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { Algorithm, HeuristicName } from '../../../src-main/engine/search/space/request';
import type { PlanReport } from '../../../src-main/engine/tools/plans/views';

export interface PlanPanelOptions extends PlanLimits {
  /** The default is the finest level. */
  level?: number;
  search: 'default' | 'optimal' | Algorithm;
  heuristic: HeuristicName;
}

export interface PlanResult {
  report: PlanReport;
  /** The project that the report is about. */
  source: ProjectSource;
  seconds: number;
  /** The file that the plan was read from. */
  file?: { name: string; isInProject: boolean };
}

export interface PlanState {
  options: PlanPanelOptions;
  running?: { stop: AbortController; progress: Progress };
  result?: PlanResult;
  /** The world's `runKey` while this plan is the run on show. */
  shownAs?: number;
}

export const usePlan = create<PlanState>(() => ({
  options: { search: 'default', heuristic: 'ff', seconds: 60, megabytes: 1024 },
}));

export function setOptions(change: Partial<PlanPanelOptions>): void {
  usePlan.setState(({ options }) => ({ options: { ...options, ...change } }));
}
