import type { WorkerSnapshot } from '../runtime/protocol';

/** A worker that ends this soon after taking up a state may have ended because of it. */
const SUSPECT_MS = 5 * 60_000;
/** A state that this many workers have not lived to keep again is given up. */
const MOST_RESTORES = 2;

/** What a worker last kept of its state, on the main thread. It belongs to one project. */
export class SnapshotStore {
  private root: string | undefined;
  private kept: { bytes: Uint8Array; restores: number } | undefined;
  private restoredAt = Number.NEGATIVE_INFINITY;

  enter(root: string | undefined): void {
    if (root === this.root) return;
    this.root = root;
    this.kept = undefined;
    this.restoredAt = Number.NEGATIVE_INFINITY;
  }

  keep(bytes: Uint8Array): void {
    this.kept = { bytes, restores: 0 };
  }

  /** For a new worker. */
  takeForNewWorker(): WorkerSnapshot | undefined {
    if (!this.kept || ++this.kept.restores > MOST_RESTORES) return undefined;
    const isSuspect = performance.now() - this.restoredAt < SUSPECT_MS;
    this.restoredAt = performance.now();
    return { bytes: this.kept.bytes, isSuspect };
  }
}
