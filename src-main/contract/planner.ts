import type { ProjectSource } from '../engine/project/source/source';
import type { Strategy } from '../engine/search/space/request';
import type { PlanReport } from '../engine/tools/plans/views';

interface AtLevel {
  source: ProjectSource;
  /** The finest by default. */
  level?: number;
}

export interface PlanLimits {
  seconds: number;
  megabytes: number;
}

/** Plans, on a thread of their own so that the world keeps running. */
export interface PlannerArea {
  plan(args: AtLevel & PlanLimits & { strategy: Strategy }): PlanReport;
  validate(args: AtLevel & { file: string; text: string }): PlanReport;
}

declare module './contract' {
  interface Areas {
    planner: PlannerArea;
  }
}
