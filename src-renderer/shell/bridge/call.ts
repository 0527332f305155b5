/** The only module of the window that touches the bridge. */

import type { Args, Bridge, Channel, Events, Failure, Result } from '../../../src-main/contract/contract';
import type { Progress } from '../../../src-main/engine/base/job';
import { addJob, removeJob, updateJob } from './jobs';

declare global {
  interface Window {
    bridge: Bridge;
  }
}

export interface CallOptions {
  /** Abort this when the answer is no longer wanted. The call then rejects at once as stopped. */
  signal?: AbortSignal;
  /** Abort this when the user presses Stop. The job is told to stop, and what it then returns still arrives. */
  stop?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Shows the call in the status bar as a running job, with a Stop button. */
  label?: string;
}

export class CallError extends Error {
  readonly kind: Failure['kind'];

  constructor({ kind, message }: Failure) {
    super(message);
    this.name = 'CallError';
    this.kind = kind;
  }
}

type Listener = (payload: never) => void;

const { bridge } = window;
const listeners = new Map<string, Set<Listener>>();
const progressListeners = new Map<string, (progress: Progress) => void>();

export const isMac = bridge.isMac;

bridge.listen((name, payload) => {
  for (const listener of listeners.get(name) ?? []) listener(payload as never);
});
onEvent('jobs.progress', ({ id, progress }) => progressListeners.get(id)?.(progress));

/** Listens for an event from the main process. Returns the function that stops listening. */
export function onEvent<E extends keyof Events>(name: E, listener: (payload: Events[E]) => void): () => void {
  const forName = listeners.get(name) ?? new Set();
  listeners.set(name, forName.add(listener));
  return () => void forName.delete(listener);
}

/** Calls a method of the main process or of a worker. Rejects with a `CallError`. */
export function call<C extends Channel>(
  channel: C,
  ...[args, options]: undefined extends Args<C>
    ? [args?: Args<C>, options?: CallOptions]
    : [args: Args<C>, options?: CallOptions]
): Promise<Result<C>> {
  return send(channel, args, options ?? {}) as Promise<Result<C>>;
}

/** Whether a call ended because it was cancelled, which is no fault to report. */
export function isStopped(error: unknown): boolean {
  return error instanceof CallError && error.kind === 'stopped';
}

export function pathOfDropped(file: File): string {
  return bridge.pathOf(file);
}

async function send(
  channel: string,
  args: unknown,
  { signal, stop, onProgress, label }: CallOptions,
): Promise<unknown> {
  const stopped = (): CallError => new CallError({ kind: 'stopped', message: 'stopped' });
  if (signal?.aborted || stop?.aborted) throw stopped();
  const id = crypto.randomUUID();
  const ended = new AbortController();
  const askToStop = (urgent: boolean): void => void call('jobs.stop', { id, urgent });
  const abandoned = new Promise<never>((_, reject) => {
    const abandon = (): void => {
      askToStop(false);
      reject(stopped());
    };
    signal?.addEventListener('abort', abandon, { signal: ended.signal });
  });
  stop?.addEventListener('abort', () => askToStop(true), { signal: ended.signal });
  if (label) addJob({ id, label, stop: () => askToStop(true) });
  progressListeners.set(id, (progress) => {
    if (label) updateJob(id, progress);
    onProgress?.(progress);
  });
  try {
    const reply = await Promise.race([bridge.send({ id, channel, args }), abandoned]);
    if ('failure' in reply) throw new CallError(reply.failure);
    return reply.value;
  } finally {
    ended.abort();
    progressListeners.delete(id);
    if (label) removeJob(id);
  }
}
