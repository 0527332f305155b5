import type { Worker } from 'node:worker_threads';
import type { Failure, Reply } from '../../contract/contract';
import type { Progress } from '../../engine/base/job';
import { megabytes, WORKER_HEAP_BYTES } from '../runtime/memory';
import { type FromWorker, STARTED_FLAG, STOP_FLAG, type ToWorker, type WorkerRequest } from '../runtime/protocol';
import { SnapshotStore } from './snapshot-store';

interface PendingCall {
  flags: Int32Array;
  settle(reply: Reply): void;
  deadlines: NodeJS.Timeout[];
}

export interface HostOptions {
  start(): Worker;
  onProgress(id: string, progress: Progress): void;
  onLost(reason: string): void;
}

/** Electron's Node can measure a busy worker's heap; Node 20 cannot. */
type MeasurableWorker = Worker & { getHeapStatistics?(): Promise<{ used_heap_size: number }> };

const MEMORY_CHECK_MS = 200;
const STOPPED: Failure = { kind: 'stopped', message: 'stopped' };

/** The main thread's end of one worker, which is started on first use and again after it is lost. */
export class WorkerHost {
  private worker: Worker | undefined;
  private readonly pending = new Map<string, PendingCall>();
  private readonly snapshots = new SnapshotStore();

  constructor(private readonly options: HostOptions) {}

  call(request: WorkerRequest): Promise<Reply> {
    const flags = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
    this.snapshots.enter(request.root);
    const snapshot = this.worker ? undefined : this.snapshots.takeForNewWorker();
    this.worker ??= this.start();
    this.worker.postMessage({ ...request, flags, snapshot } satisfies ToWorker);
    return new Promise((settle) => this.pending.set(request.id, { flags, settle, deadlines: [] }));
  }

  /** Raises the call's flag, and ends the worker if the call still runs after `graceMs`. */
  stop(id: string, graceMs: number): void {
    const call = this.pending.get(id);
    if (!call) return;
    Atomics.store(call.flags, STOP_FLAG, 1);
    if (Atomics.load(call.flags, STARTED_FLAG) === 0) {
      this.settle(id, { failure: STOPPED });
      return;
    }
    this.setDeadline(id, call, graceMs);
  }

  /** Ends the worker if what it is doing now still runs after `graceMs`. */
  hurry(graceMs: number): void {
    for (const [id, call] of this.pending)
      if (Atomics.load(call.flags, STARTED_FLAG) === 1) this.setDeadline(id, call, graceMs);
  }

  /** Ends the worker and fails its calls, without telling `onLost`. */
  end(reason: string): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const id of this.pending.keys()) this.settle(id, { failure: { kind: 'lost', message: reason } });
  }

  private setDeadline(id: string, call: PendingCall, graceMs: number): void {
    const giveUp = (): void => {
      this.settle(id, { failure: STOPPED });
      this.lose('it did not stop when asked');
    };
    call.deadlines.push(setTimeout(giveUp, graceMs));
  }

  private start(): Worker {
    const worker = this.options.start();
    const lose = (reason: string): void => {
      if (this.worker === worker) this.lose(reason);
    };
    worker.on('message', (message: FromWorker) => {
      if ('reply' in message) this.settle(message.id, message.reply);
      else if ('progress' in message) this.options.onProgress(message.id, message.progress);
      else this.snapshots.keep(message.kept);
    });
    worker.on('error', (error) => lose(error instanceof Error ? error.message : String(error)));
    worker.on('exit', (status) => lose(`it ended with status ${status}`));
    const watch = setInterval(() => void this.checkMemory(worker, lose), MEMORY_CHECK_MS).unref();
    worker.on('exit', () => clearInterval(watch));
    return worker;
  }

  private async checkMemory(worker: MeasurableWorker, lose: (reason: string) => void): Promise<void> {
    if (this.pending.size === 0) return;
    const heap = await worker.getHeapStatistics?.().catch(() => undefined);
    if (heap && heap.used_heap_size > WORKER_HEAP_BYTES)
      lose(`it passed its memory budget of ${megabytes(WORKER_HEAP_BYTES)}`);
  }

  private lose(reason: string): void {
    this.end(`the worker was replaced: ${reason}`);
    this.options.onLost(reason);
  }

  private settle(id: string, reply: Reply): void {
    const call = this.pending.get(id);
    this.pending.delete(id);
    call?.deadlines.forEach(clearTimeout);
    call?.settle(reply);
  }
}
