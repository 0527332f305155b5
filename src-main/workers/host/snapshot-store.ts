import type { WorkerSnapshot } from '../runtime/protocol';

/** A worker that ends this soon after taking up a state may have ended because of it. */
const SUSPECT_MS = 5 * 60_000;
/** A state that this many workers have not lived to keep again is given up. */
const MOST_HEIRS = 2;

/** What a worker last kept of its state, on the main thread. It belongs to one project. */
export class SnapshotStore {
  private root: string | undefined;
  private kept: { bytes: Uint8Array; heirs: number } | undefined;
  private inheritedAt = Number.NEGATIVE_INFINITY;

  enter(root: string | undefined): void {
    if (root === this.root) return;
    this.root = root;
    this.kept = undefined;
    this.inheritedAt = Number.NEGATIVE_INFINITY;
  }

  keep(bytes: Uint8Array): void {
    this.kept = { bytes, heirs: 0 };
  }

  /** For a new worker. */
  handOn(): WorkerSnapshot | undefined {
    if (!this.kept || ++this.kept.heirs > MOST_HEIRS) return undefined;
    const isSuspect = performance.now() - this.inheritedAt < SUSPECT_MS;
    this.inheritedAt = performance.now();
    return { bytes: this.kept.bytes, isSuspect };
  }
}
