import { parentPort } from 'node:worker_threads';
import { heapShare, SHORT_SHARE, WORKER_HEAP_BYTES } from './memory';
import type { FromWorker, WorkerSnapshot } from './protocol';

/** While changes keep coming, writing snapshots takes about one part in this many of the worker's time. */
const REST_FACTOR = 50;
/** Once there has been no change for this many times the cost of a snapshot, the last changes are written too. */
const QUIET_FACTOR = 10;
/** Calls come in bursts, which a snapshot should not hold up. */
const BURST_MS = 30;
/** If a burst delays a due snapshot by more than this, the snapshot is written anyway. */
const PATIENCE_MS = 2000;

/** Sends snapshots of a worker's state to the main thread, so that a new worker can continue if this one ends. */
export class SnapshotWriter<State> {
  private snapshot: WorkerSnapshot | undefined;
  private timer: NodeJS.Timeout | undefined;
  private costMs = 0;
  /** When the oldest change that is not in a snapshot was made. */
  private changedAt: number | undefined;

  /** `state` returns plain data, or `undefined` if there is nothing to save. */
  constructor(private readonly state: () => State | undefined) {}

  receive(snapshot: WorkerSnapshot): void {
    this.snapshot = snapshot;
  }

  /**
   * Returns the previous worker's state, only once. If `isSuspect`, restoring this state may be what ended that worker.
   */
  take(): { state: State; isSuspect: boolean } | undefined {
    const { snapshot } = this;
    this.snapshot = undefined;
    if (!snapshot) return undefined;
    return { state: JSON.parse(new TextDecoder().decode(snapshot.bytes)), isSuspect: snapshot.isSuspect };
  }

  /** Reports that the state has changed. A snapshot is written after the call has been answered. */
  touch(): void {
    clearTimeout(this.timer);
    this.changedAt ??= performance.now();
    const rest = this.changedAt + this.costMs * REST_FACTOR - performance.now();
    const wait = rest < -PATIENCE_MS ? 0 : Math.max(BURST_MS, Math.min(rest, this.costMs * QUIET_FACTOR));
    this.timer = setTimeout(() => this.keep(), wait);
  }

  private keep(): void {
    this.changedAt = undefined;
    if (this.snapshot || heapShare(WORKER_HEAP_BYTES) > SHORT_SHARE) return;
    const start = performance.now();
    try {
      const state = this.state();
      const kept = state && new TextEncoder().encode(JSON.stringify(state));
      if (kept) parentPort?.postMessage({ kept } satisfies FromWorker, [kept.buffer]);
    } catch (error) {
      // The previous snapshot stays. This happens, for example, if the state is too long for one string.
      console.error(error);
    }
    this.costMs = performance.now() - start;
  }
}
