/** Keeps the graph worker's project up to date, and its calls in order. */
import pLimit from 'p-limit';
import type { ProjectSource } from '../../../../src-main/engine/project/source/source';
import { type CallOptions, call } from '../../../shell/bridge/call';
import { addJob, removeJob, updateJob } from '../../../shell/bridge/jobs';
import { useWorkspace } from '../../../shell/project/store';
import { useGraph } from './store';

const JOB_ID = 'graph';
/** Progress is shown only for work that takes longer than this, because it would otherwise flicker. */
const SHOWN_AFTER_MS = 200;

const oneAtATime = pLimit(1);
let loaded: { root?: string; source?: ProjectSource } = {};
let running: AbortController | undefined;

/**
 * Runs work after all earlier work. If it takes long, the panel and the status bar show its progress and a Stop button.
 */
export function inOrder<T>(label: string, work: (options: CallOptions) => Promise<T>): Promise<T> {
  return oneAtATime(async () => {
    const controller = new AbortController();
    const stop = (): void => controller.abort();
    running = controller;
    const timer = setTimeout(() => {
      useGraph.setState({ work: { label, stop } });
      addJob({ id: JOB_ID, label: 'Graph', stop });
    }, SHOWN_AFTER_MS);
    const onProgress: CallOptions['onProgress'] = (progress) => {
      if (!useGraph.getState().work) return;
      useGraph.setState({ work: { label: progress.label, stop } });
      updateJob(JOB_ID, progress);
    };
    try {
      return await work({ stop: controller.signal, onProgress });
    } finally {
      running = undefined;
      clearTimeout(timer);
      removeJob(JOB_ID);
      useGraph.setState({ work: undefined });
    }
  });
}

/** Stops the work under way, for when the next work makes it pointless. */
export function interrupt(): void {
  running?.abort();
}

/** Gives the worker the project as it now stands, and returns that. */
export async function loadProject(): Promise<ProjectSource> {
  const { root, source } = useWorkspace.getState();
  if (!source) throw new Error('No project is open.');
  if (source === loaded.source) return source;
  useGraph.setState({ levels: await call('graph.load', { source, isNew: root !== loaded.root }) });
  loaded = { root, source };
  return source;
}

export function forgetWorker(): void {
  loaded = {};
}
