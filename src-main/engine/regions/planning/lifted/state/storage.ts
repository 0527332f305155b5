import type { LiftedModel } from '../model/model';
import type { CrowdCounts } from './crowd-counts';
import type { ReadLog } from './reads';
import type { Table } from './table';
import type { WriteBuffer } from './writes';

/** The data that generated code reads and writes. The `Machine` owns it. */
export interface Storage {
  readonly model: LiftedModel;
  readonly tables: Table[];
  /** Holds 1 for each object that is an agent and is not in the world. */
  readonly absent: Uint8Array;
  readonly reads: ReadLog;
  readonly writes: WriteBuffer;
  readonly crowds: CrowdCounts;
  /** Brings the stored derived facts of a stratum up to date. */
  readonly derivation: { refresh(stratum: number): void };
}
