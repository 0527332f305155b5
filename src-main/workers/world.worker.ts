/** Runs the window's worlds. Each of its methods is an entry of the table of calls, which checks its own arguments. */
import { setTimeout as rest } from 'node:timers/promises';
import type { Call } from '../api/call';
import { AlibiError } from '../api/error';
import { runInStudio } from '../api/studio/game-calls';
import { Studio } from '../api/studio/studio';
import { LOOKING_CALLS, STUDIO_CALLS } from '../api/studio/studio-calls';
import type { WorldArea } from '../contract/world';
import { type Job, relayedJob, UNWATCHED } from '../engine/base/job';
import type { KeptSession } from '../engine/studio/session';
import { connectToGame } from '../files/sockets/game-connection';
import { type Handlers, serve } from './runtime/serve';
import { SnapshotWriter } from './runtime/snapshot-writer';

/** A session outlives its calls, so its job passes everything on to that of the call being answered. */
let current: Job = UNWATCHED;

const snapshots = new SnapshotWriter<KeptSession>(() => studio.session.kept);
const studio: Studio = new Studio({
  job: relayedJob(() => current),
  now: () => performance.now(),
  games: { connect: connectToGame, rest },
  takeKept: () => snapshots.take(),
});

/** Each call has ended before the next message is read, unless it waits for an attached game. */
async function answer(name: string, entry: Call<Studio, never>, args: unknown, job: Job): Promise<unknown> {
  const worldTime = (): number | undefined => studio.session.branches.playhead?.world.time;
  const before = worldTime();
  current = job;
  try {
    return await runInStudio(studio, name, entry, args ?? {}, job);
  } catch (error) {
    const isBad = error instanceof AlibiError && error.code === 'argument';
    throw isBad ? new Error(`bad arguments: ${error.message}`) : error;
  } finally {
    current = UNWATCHED;
    if (!LOOKING_CALLS.has(name) || worldTime() !== before) snapshots.touch();
  }
}

const handlers = Object.entries<Call<Studio, never>>(STUDIO_CALLS).map(([name, entry]) => [
  name,
  (args: unknown, job: Job) => answer(name, entry, args, job),
]);

serve('world', Object.fromEntries(handlers) as Handlers<WorldArea>, snapshots);
