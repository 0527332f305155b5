import { parentPort } from 'node:worker_threads';
import { heapShare, SHORT_SHARE, WORKER_HEAP_BYTES } from './memory';
import type { FromWorker, Inheritance } from './protocol';

/** While changes keep coming, keeping takes at most one part in this many of the worker's time. */
const REST_FACTOR = 50;
/** Once they have ended for this long, the last are kept too. */
const QUIET_MS = 500;

/** Leaves a copy of a worker's state with the main thread, from which its successor takes it up. */
export class Keeper<State> {
  private inheritance: Inheritance | undefined;
  private timer: NodeJS.Timeout | undefined;
  private costMs = 0;
  private dueAt = 0;

  /** `state` gives plain data, or nothing where there is nothing to keep. */
  constructor(private readonly state: () => State | undefined) {}

  inherit(inheritance: Inheritance): void {
    this.inheritance = inheritance;
  }

  /** What the last worker kept, given once. It `isSuspect` where taking it up may be what ended that worker. */
  take(): { state: State; isSuspect: boolean } | undefined {
    const { inheritance } = this;
    this.inheritance = undefined;
    if (!inheritance) return undefined;
    return { state: JSON.parse(new TextDecoder().decode(inheritance.bytes)), isSuspect: inheritance.isSuspect };
  }

  /** Says that the state has changed. It is kept after the call has been answered. */
  touch(): void {
    clearTimeout(this.timer);
    const wait = Math.min(this.dueAt - performance.now(), QUIET_MS + 2 * this.costMs);
    this.timer = setTimeout(() => this.keep(), Math.max(0, wait));
  }

  private keep(): void {
    if (this.inheritance || heapShare(WORKER_HEAP_BYTES) > SHORT_SHARE) return;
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
    this.dueAt = performance.now() + this.costMs * REST_FACTOR;
  }
}
