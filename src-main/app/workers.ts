import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Reply, Request } from '../contract/contract';
import { WorkerHost } from '../workers/host/host';
import { tellWindow } from './ipc';
import { openRoot } from './open-project';
import { checkWorkerCall } from './worker-arguments/check';

/**
 * How long a call may keep running after it is told to stop: when a user is waiting, and when it is only out of date.
 */
const URGENT_GRACE_MS = 2000;
const OUTDATED_GRACE_MS = 20_000;
/** Readers recurse as deep as a file nests. */
const STACK_MB = 16;

const hosts = new Map<string, WorkerHost>();

export function callWorker({ id, channel, args }: Request, saveTo?: string): Promise<Reply> {
  checkWorkerCall(channel, args);
  const [area, method] = channel.split('.');
  return hostOf(area).call({ id, method, args, root: openRoot(), saveTo });
}

export function stopCall(id: string, urgent: boolean): void {
  for (const host of hosts.values()) host.stop(id, urgent ? URGENT_GRACE_MS : OUTDATED_GRACE_MS);
}

export function hurryArea(area: string): void {
  hosts.get(area)?.hurry(URGENT_GRACE_MS);
}

/** Ends all workers. This is called when the page that they worked for is gone. */
export function endWorkers(): void {
  for (const host of hosts.values()) host.end('the window was closed');
}

function hostOf(area: string): WorkerHost {
  const known = hosts.get(area);
  if (known) return known;
  const script = join(import.meta.dirname, `${area}.worker.js`);
  const host = new WorkerHost({
    start: () => new Worker(script, { name: area, resourceLimits: { stackSizeMb: STACK_MB } }),
    onProgress: (id, progress) => tellWindow('jobs.progress', { id, progress }),
    onLost: (reason) => tellWindow('jobs.workerLost', { area, reason }),
  });
  hosts.set(area, host);
  return host;
}
