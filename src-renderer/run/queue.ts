/** Everything that changes the run or moves its playhead waits its turn here, and is followed by a fresh view. */
import { type CallOptions, call, isStopped } from '../shell/bridge/call';
import { addJob, removeJob, updateJob } from '../shell/bridge/jobs';
import { showError } from '../shell/ui/toast';
import { type Expected, show } from './show';
import { hasWorld, useWorld } from './store';

type Change<Result = unknown> = (options: CallOptions) => Result;

const JOB_ID = 'world';
/** The reason with which the Stop button aborts a change. */
const BY_USER = 'stopped by the user';
/** Work that takes longer than this shows as a job. */
export const SLOW_MS = 1000;
/** While the playhead moves, the worker is asked this often what to show. */
const FRAME_MS = 30;

let tail: Promise<void> = Promise.resolve();
let running: AbortController | undefined;
let isRefreshDue = false;
let nextFrame: ReturnType<typeof setTimeout> | undefined;
/** One for each change that waits, oldest first. */
const expectations: Expected[] = [];

/**
 * Runs a change after all earlier ones, so that none sees another half done, and then shows what came of it. A failure
 * stops the playhead and is shown to the user. The store takes `expected` at once, so that buttons answer while the
 * worker is busy.
 */
export function inTurn(change: Change, expected: Expected = {}): Promise<void> {
  expectations.push(expected);
  const done = tail.then(() =>
    asJob(async (options) => {
      try {
        expectations.shift();
        await change(options);
        if (options.stop?.reason === BY_USER) await recover();
        else await showNow(options.stop?.aborted ? {} : options);
      } catch (error) {
        if (!isStopped(error)) showError(error);
        await recover();
      }
    }),
  );
  tail = done;
  if (Object.keys(expected).length > 0) useWorld.setState(expected);
  return done;
}

/** Like `inTurn`, but the caller is given the result or the failure, once the view is fresh. */
export async function askInTurn<Result>(work: Change<Promise<Result>>): Promise<Result> {
  let answer: Promise<Result> | undefined;
  await inTurn((options) => {
    answer = work(options);
    return answer.catch(() => {});
  });
  return answer as Promise<Result>;
}

/** Asks the worker again what to show. Many calls in a row ask once. */
export function refresh(): void {
  if (isRefreshDue) return;
  isRefreshDue = true;
  void inTurn(() => {
    isRefreshDue = false;
  });
}

/** Ends the work of the change under way, where what follows makes it pointless. */
export function interrupt(): void {
  running?.abort();
}

/** Shows what the worker has now. Only a change that has its turn may call it, to go on from a fresh view. */
export async function showNow(options: CallOptions, isLoaded = hasWorld()): Promise<void> {
  clearTimeout(nextFrame);
  if (!isLoaded) return;
  const due = performance.now() + FRAME_MS;
  const isMoving = await show(() => Object.assign({}, ...expectations), options);
  if (isMoving) nextFrame = setTimeout(refresh, due - performance.now());
}

/** After a failure or a Stop, leaves the playhead at rest. Where the worker is lost, loading it again follows. */
async function recover(): Promise<void> {
  useWorld.setState({ playing: false, target: undefined });
  if (!hasWorld()) return;
  await call('world.stop')
    .then(() => showNow({}))
    .catch(() => {});
}

/** Lists the work in the status bar, with a Stop button, once it is slow or reports progress. */
async function asJob(work: Change<Promise<void>>): Promise<void> {
  const stop = new AbortController();
  let isListed = false;
  const halt = (): void => {
    stop.abort(BY_USER);
    void call('jobs.hurry', { area: 'world' });
  };
  const list = (): void => {
    if (!isListed) addJob({ id: JOB_ID, label: 'World', stop: halt });
    isListed = true;
  };
  const onProgress: CallOptions['onProgress'] = (progress) => {
    list();
    updateJob(JOB_ID, progress);
  };
  const slow = setTimeout(list, SLOW_MS);
  running = stop;
  await work({ stop: stop.signal, onProgress });
  running = undefined;
  clearTimeout(slow);
  if (isListed) removeJob(JOB_ID);
}
