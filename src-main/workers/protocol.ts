import type { Reply } from '../../src-preload/contract/contract';
import type { Progress } from '../engine/jobs/job';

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

export type ToWorker = WorkerRequest & { flags: Int32Array };

export type FromWorker = { id: string; progress: Progress } | { id: string; reply: Reply };
