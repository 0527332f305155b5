/**
 * This folder is the part of a worker that runs on the worker's own thread. Each `*.worker.ts` calls `serve` with its
 * handlers. The main thread's end is in `host/`.
 */

import { parentPort } from 'node:worker_threads';
import type { Areas, ArgumentOf, Chunks, Failure, ResultOf } from '../../contract/contract';
import { type Job, LimitError, throwIfStopped } from '../../engine/base/job';
import { saveFile } from '../../files/save';
import { heapShare, SHORT_SHARE, WORKER_HEAP_BYTES } from './memory';
import { type FromWorker, STARTED_FLAG, STOP_FLAG, type ToWorker } from './protocol';
import type { SnapshotWriter } from './snapshot-writer';

type Handler<Argument, Result> = (args: Argument, job: Job, root: string | undefined) => Result | Promise<Result>;

export type Handlers<Area> = { [M in keyof Area]: Handler<ArgumentOf<Area[M]>, ResultOf<Area[M]>> };

const PROGRESS_INTERVAL_MS = 100;

/** Answers an area's calls, in the order in which they were made. What a handler throws rejects its call. */
export function serve<A extends keyof Areas>(
  area: A,
  handlers: Handlers<Areas[A]>,
  snapshotWriter?: SnapshotWriter<unknown>,
): void {
  const byMethod = new Map(Object.entries(handlers as Record<string, Handler<unknown, unknown>>));
  parentPort?.on('message', async (request: ToWorker) => {
    const { id, method, args, root, saveTo, flags, snapshot } = request;
    if (snapshot) snapshotWriter?.receive(snapshot);
    const job = jobFor(request);
    try {
      Atomics.store(flags, STARTED_FLAG, 1);
      throwIfStopped(job);
      const handler = byMethod.get(method);
      if (!handler) throw new Error(`there is no such method as "${area}.${method}"`);
      const answer = handler(args, job, root);
      const value = answer instanceof Promise ? await answer : answer;
      if (saveTo) await saveFile(saveTo, untilStopped(value as Chunks, job));
      post({ id, reply: { value: saveTo ?? value } });
    } catch (error) {
      post({ id, reply: { failure: failureOf(error) } });
    }
  });
}

function post(message: FromWorker): void {
  parentPort?.postMessage(message);
}

function jobFor({ id, flags }: ToWorker): Job {
  let reportedAt = Number.NEGATIVE_INFINITY;
  return {
    shouldStop: () => Atomics.load(flags, STOP_FLAG) === 1,
    isShortOfMemory: () => heapShare(WORKER_HEAP_BYTES) > SHORT_SHARE,
    report(progress) {
      if (progress.interim === undefined && performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      post({ id, progress });
    },
  };
}

/** Ending with an error keeps half a file from being saved. */
function* untilStopped(chunks: Chunks, job: Job): Iterable<string | Uint8Array> {
  for (const chunk of typeof chunks === 'string' ? [chunks] : chunks) {
    throwIfStopped(job);
    yield chunk;
  }
}

function failureOf(error: unknown): Failure {
  const kind = error instanceof LimitError && error.limit === 'stopped' ? 'stopped' : 'failed';
  return { kind, message: error instanceof Error ? error.message : String(error) };
}
