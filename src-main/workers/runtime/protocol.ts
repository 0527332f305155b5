import type { Reply } from '../../contract/contract';
import type { Progress } from '../../engine/base/job';

/** The cells of a call's shared flags. */
export const STOP_FLAG = 0;
export const STARTED_FLAG = 1;

export interface WorkerRequest {
  id: string;
  method: string;
  args: unknown;
  /** The open project's folder, as the main process knows it. */
  root?: string;
  /** Where to write the chunks that the method returns. */
  saveTo?: string;
}

/** The state that an earlier worker of the area saved, as JSON. */
export interface WorkerSnapshot {
  bytes: Uint8Array;
  /** True if that worker had restored a snapshot too, and ended soon afterwards. */
  isSuspect: boolean;
}

/** A message to a worker. The snapshot, if there is one, comes with its first call. */
export type ToWorker = WorkerRequest & { flags: Int32Array; snapshot?: WorkerSnapshot };

export type FromWorker = { id: string; progress: Progress } | { id: string; reply: Reply } | { kept: Uint8Array };
