import { type CallOptions, isStopped } from '../bridge/call';
import { addJob, removeJob, updateJob } from '../bridge/jobs';
import { showError } from '../ui/toast';

export interface ChangeQueue {
  /**
   * Runs a change of the world or the playhead after all earlier ones, so that none sees another half done. A call
   * made with the given options shows as a job once it reports progress.
   */
  inTurn(change: (options: CallOptions) => unknown): Promise<void>;
  /** Ends the work of the change under way, where what follows makes it pointless. */
  interrupt(): void;
}

/** A failure is shown, after `pause` has been called. */
export function createChangeQueue(jobId: string, pause: () => void): ChangeQueue {
  let tail: Promise<void> = Promise.resolve();
  let running: AbortController | undefined;
  return {
    inTurn(change) {
      tail = tail.then(async () => {
        const stop = new AbortController();
        running = stop;
        let isListed = false;
        const onProgress: CallOptions['onProgress'] = (progress) => {
          if (!isListed) addJob({ id: jobId, label: 'World', stop: () => stop.abort() });
          isListed = true;
          updateJob(jobId, progress);
        };
        try {
          await change({ stop: stop.signal, onProgress });
        } catch (error) {
          pause();
          if (!isStopped(error)) showError(error);
        } finally {
          running = undefined;
          if (isListed) removeJob(jobId);
        }
      });
      return tail;
    },
    interrupt: () => running?.abort(),
  };
}
