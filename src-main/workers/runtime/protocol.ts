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

/** What an earlier worker of the area kept of its state, as JSON. */
export interface WorkerSnapshot {
  bytes: Uint8Array;
  /** That worker had inherited too, and did not last. */
  isSuspect: boolean;
}

/** An inheritance comes with a worker's first call. */
export type ToWorker = WorkerRequest & { flags: Int32Array; snapshot?: WorkerSnapshot };

export type FromWorker = { id: string; progress: Progress } | { id: string; reply: Reply } | { kept: Uint8Array };
