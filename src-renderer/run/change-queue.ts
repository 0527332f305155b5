import { type CallOptions, call, isStopped } from '../shell/bridge/call';
import { addJob, removeJob, updateJob } from '../shell/bridge/jobs';
import { showError } from '../shell/ui/toast';

export interface ChangeQueue {
  /**
   * Runs a change of the world or the playhead after all earlier ones, so that none sees another half done. It
   * shows as a job once it is slow, or a call made with the given options reports progress.
   */
  inTurn(change: (options: CallOptions) => unknown): Promise<void>;
  /** Ends the work of the change under way, where what follows makes it pointless. */
  interrupt(): void;
}

const SLOW_MS = 1000;

/** For the worker of an area. A failure is shown, after `pause` has been called. */
export function createChangeQueue(area: string, pause: () => void): ChangeQueue {
  let tail: Promise<void> = Promise.resolve();
  let running: AbortController | undefined;
  return {
    inTurn(change) {
      tail = tail.then(async () => {
        const stop = new AbortController();
        running = stop;
        let isListed = false;
        const halt = (): void => {
          pause();
          stop.abort();
          void call('jobs.hurry', { area });
        };
        const list = (): void => {
          if (!isListed) addJob({ id: area, label: 'World', stop: halt });
          isListed = true;
        };
        const slow = setTimeout(list, SLOW_MS);
        const onProgress: CallOptions['onProgress'] = (progress) => {
          list();
          updateJob(area, progress);
        };
        try {
          await change({ stop: stop.signal, onProgress });
        } catch (error) {
          pause();
          if (!isStopped(error)) showError(error);
        } finally {
          running = undefined;
          clearTimeout(slow);
          if (isListed) removeJob(area);
        }
      });
      return tail;
    },
    interrupt: () => running?.abort(),
  };
}
