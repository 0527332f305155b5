import { parentPort } from 'node:worker_threads';
import { heapShare, SHORT_SHARE, WORKER_HEAP_BYTES } from './memory';
import type { FromWorker, WorkerSnapshot } from './protocol';

/** While changes keep coming, keeping takes about one part in this many of the worker's time. */
const REST_FACTOR = 50;
/** Once they have ended for this many times what keeping takes, the last are kept too. */
const QUIET_FACTOR = 10;
/** Calls come in bursts, which keeping should not hold up. */
const BURST_MS = 30;
/** A burst that lasts this much longer than the rest is interrupted. */
const PATIENCE_MS = 2000;

/** Leaves a copy of a worker's state with the main thread, from which its successor takes it up. */
export class SnapshotWriter<State> {
  private snapshot: WorkerSnapshot | undefined;
  private timer: NodeJS.Timeout | undefined;
  private costMs = 0;
  /** When the oldest change that is not kept was made. */
  private changedAt: number | undefined;

  /** `state` gives plain data, or nothing where there is nothing to keep. */
  constructor(private readonly state: () => State | undefined) {}

  receive(snapshot: WorkerSnapshot): void {
    this.snapshot = snapshot;
  }

  /** What the last worker kept, given once. It `isSuspect` where taking it up may be what ended that worker. */
  take(): { state: State; isSuspect: boolean } | undefined {
    const { snapshot } = this;
    this.snapshot = undefined;
    if (!snapshot) return undefined;
    return { state: JSON.parse(new TextDecoder().decode(snapshot.bytes)), isSuspect: snapshot.isSuspect };
  }

  /** Says that the state has changed. It is kept after the call has been answered. */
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
      // The copy before stays, as for a state too long for one text.
      console.error(error);
    }
    this.costMs = performance.now() - start;
  }
}
