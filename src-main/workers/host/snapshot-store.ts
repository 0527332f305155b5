import type { WorkerSnapshot } from '../runtime/protocol';

/** A worker that ends this soon after restoring a snapshot may have ended because of it. */
const SUSPECT_MS = 5 * 60_000;
/** A snapshot is dropped once this many workers have restored it and ended before writing a new one. */
const MOST_RESTORES = 2;

/** Holds the latest snapshot of a worker's state on the main thread. A snapshot belongs to one project. */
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

  /** Returns the snapshot that a new worker should restore, if there is one. */
  takeForNewWorker(): WorkerSnapshot | undefined {
    if (!this.kept || ++this.kept.restores > MOST_RESTORES) return undefined;
    const isSuspect = performance.now() - this.restoredAt < SUSPECT_MS;
    this.restoredAt = performance.now();
    return { bytes: this.kept.bytes, isSuspect };
  }
}
