import { type CallOptions, isStopped } from '../bridge/call';
import { addJob, removeJob, updateJob } from '../bridge/jobs';
import { showError } from '../ui/toast';
import { useWorld } from './store';

const JOB_ID = 'world';

let tail: Promise<unknown> = Promise.resolve();
let running: AbortController | undefined;

/**
 * Runs a change of the world or the playhead after all earlier ones, so that none sees another half done. A failure
 * pauses the world. A call made with the given options shows as a job once it reports progress.
 */
export function inTurn(change: (options: CallOptions) => unknown): Promise<void> {
  const done = tail.then(async () => {
    const stop = new AbortController();
    running = stop;
    let isListed = false;
    const onProgress: CallOptions['onProgress'] = (progress) => {
      if (!isListed) addJob({ id: JOB_ID, label: 'World', stop: () => stop.abort() });
      isListed = true;
      updateJob(JOB_ID, progress);
    };
    try {
      await change({ stop: stop.signal, onProgress });
    } catch (error) {
      useWorld.setState({ playing: false });
      if (!isStopped(error)) showError(error);
    } finally {
      running = undefined;
      if (isListed) removeJob(JOB_ID);
    }
  });
  tail = done;
  return done;
}

/** Ends the search of the change under way, where what follows makes it pointless. */
export function interrupt(): void {
  running?.abort();
}
