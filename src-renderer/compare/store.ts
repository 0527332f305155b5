import { create } from 'zustand';
import type { Progress } from '../../src-main/engine/jobs/job';
import type { ProjectSource } from '../../src-main/engine/project/source';
import type { Result } from '../../src-preload/contract/contract';
import { call, isStopped } from '../bridge/call';
import { exportFromWorker } from '../bridge/dialogs';
import { showPanel } from '../frame/layout';
import { errorText } from '../ui/toast';
import { useWorkspace } from '../workspace/store';
import { useWorld, type WorldState } from '../world/store';

/** Without a clock, a run lasts this many turns of the coarsest level by default. */
const USUAL_TURNS = 50;

interface CompareState {
  /** Absent until the designer chooses. */
  seconds?: number;
  seeds: number;
  running?: { stop: AbortController; progress?: Progress };
  result?: Result<'compare.run'> & { source: ProjectSource };
  fault?: string;
}

export const useCompare = create<CompareState>(() => ({ seeds: 10 }));

export function usualSeconds({ world }: WorldState): number {
  return world?.clock?.daySeconds ?? (world?.levels[0].turnSeconds ?? 1) * USUAL_TURNS;
}

export async function compareLevels(): Promise<void> {
  const { source } = useWorkspace.getState();
  const { seconds = usualSeconds(useWorld.getState()), seeds, running } = useCompare.getState();
  if (!source || running) return;
  const stop = new AbortController();
  const update = (state: Partial<CompareState>): void => {
    if (useCompare.getState().running?.stop === stop) useCompare.setState(state);
  };
  showPanel('compare');
  useCompare.setState({ running: { stop }, fault: undefined });
  try {
    const onProgress = (progress: Progress): void => update({ running: { stop, progress } });
    const result = await call(
      'compare.run',
      { source, seconds, seeds },
      { stop: stop.signal, onProgress, label: 'Comparing levels' },
    );
    update({ result: { ...result, source } });
  } catch (error) {
    if (!isStopped(error) && !stop.signal.aborted) update({ fault: errorText(error) });
  } finally {
    update({ running: undefined });
  }
}

export function stopComparing(): void {
  useCompare.getState().running?.stop.abort();
}

export function forgetComparison(): void {
  stopComparing();
  useCompare.setState({ seconds: undefined, running: undefined, result: undefined, fault: undefined });
}

export async function exportComparison(): Promise<void> {
  const comparison = useCompare.getState().result?.comparison;
  const dialog = { name: 'comparison.csv', filters: [{ name: 'CSV', extensions: ['csv'] }] };
  if (comparison) await exportFromWorker(dialog, 'compare.csv', { comparison });
}
