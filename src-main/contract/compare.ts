import type { ProjectSource } from '../engine/project/source/source';
import type { OperatorSearch } from '../engine/tools/calibration/operator-search';
import type { NumericSetting } from '../engine/tools/compare/numeric-settings';
import type { CompareResult } from '../engine/tools/compare/result';
import type { Axis } from '../engine/tools/compare/sweep';
import type { Chunks } from './contract';

export interface CompareRuns {
  source: ProjectSource;
  seconds: number;
  seeds: number;
}

/** Runs of a world in full and adaptively, side by side. Once stopped, each gives the runs that ended. */
export interface CompareArea {
  run(args: CompareRuns): CompareResult;
  /** A number stands for one of the aggregation tables. */
  sweep(args: CompareRuns & { axes: Axis[] | 1 | 2 }): CompareResult;
  operators(args: CompareRuns): OperatorSearch;
  settings(args: { source: ProjectSource }): NumericSetting[];
  csv(args: { result: CompareResult }): Chunks;
}

declare module './contract' {
  interface Areas {
    compare: CompareArea;
  }
}
