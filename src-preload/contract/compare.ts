import type { ProjectSource } from '../../src-main/engine/project/source';
import type { Comparison } from '../../src-main/engine/worlds/planning/compare';
import type { Chunks } from './contract';

/** Runs of a world at each level, side by side. */
export interface CompareArea {
  run(args: { source: ProjectSource; seconds: number; seeds: number }): { comparison: Comparison; hasPath: boolean };
  csv(args: { comparison: Comparison }): Chunks;
}

declare module './contract' {
  interface Areas {
    compare: CompareArea;
  }
}
