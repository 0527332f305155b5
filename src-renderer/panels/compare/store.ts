import { create } from 'zustand';
import type { CompareRuns } from '../../../src-main/contract/compare';
import type { Args, Result } from '../../../src-main/contract/contract';
import type { Progress } from '../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { useWorld, type WorldState } from '../../run/store';
import { type CallOptions, call, isStopped } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { exportFromWorker } from '../../shell/ui/file-dialogs';
import { errorText } from '../../shell/ui/toast';

/** Without a clock, a run of a planning world lasts this many turns of the coarsest level by default. */
const USUAL_TURNS = 50;
const USUAL_SPATIAL = { seconds: 120, seeds: 3 };
const USUAL_PLANNING_SEEDS = 10;

interface Results {
  runs: Result<'compare.run'>;
  sweep: Result<'compare.sweep'>;
  operators: Result<'compare.operators'>;
}

export type ComparePage = keyof Results;

interface CompareState {
  page: ComparePage;
  /** The length of a run. It is absent until the designer chooses one. */
  seconds?: number;
  seeds?: number;
  /** The setting to sweep, and its values as typed. */
  axis?: { setting: string; values: string };
  running?: { stop: AbortController; progress?: Progress };
  results: Partial<Results>;
  /** The project as it was when each page's result was made. */
  sources: Partial<Record<ComparePage, ProjectSource>>;
  fault?: string;
}

const FRESH: CompareState = { page: 'runs', results: {}, sources: {} };

export const useCompare = create<CompareState>(() => FRESH);

export function usualSeconds({ world }: WorldState): number {
  if (useWorkspace.getState().kind !== 'planning') return USUAL_SPATIAL.seconds;
  return world?.clock?.daySeconds ?? (world?.levels[0].turnSeconds ?? 1) * USUAL_TURNS;
}

export function usualSeeds(): number {
  return useWorkspace.getState().kind === 'planning' ? USUAL_PLANNING_SEEDS : USUAL_SPATIAL.seeds;
}

async function fill<Shown extends ComparePage>(
  page: Shown,
  label: string,
  ask: (runs: CompareRuns, options: CallOptions) => Promise<Results[Shown]>,
): Promise<void> {
  const { source } = useWorkspace.getState();
  const { seconds = usualSeconds(useWorld.getState()), seeds = usualSeeds(), running } = useCompare.getState();
  if (!source || running) return;
  const stop = new AbortController();
  const update = (state: Partial<CompareState>): void => {
    if (useCompare.getState().running?.stop === stop) useCompare.setState(state);
  };
  showPanel('compare');
  useCompare.setState({ page, running: { stop }, fault: undefined });
  try {
    const onProgress = (progress: Progress): void => update({ running: { stop, progress } });
    const result = await ask({ source, seconds, seeds }, { stop: stop.signal, onProgress, label });
    const { results, sources } = useCompare.getState();
    update({ results: { ...results, [page]: result }, sources: { ...sources, [page]: source } });
  } catch (error) {
    if (!isStopped(error) && !stop.signal.aborted) update({ fault: errorText(error) });
  } finally {
    update({ running: undefined });
  }
}

export function compareRuns(): Promise<void> {
  return fill('runs', 'Comparing', (runs, options) => call('compare.run', runs, options));
}

function typedAxes(): Args<'compare.sweep'>['axes'] {
  const { axis } = useCompare.getState();
  if (!axis) throw new Error('choose a setting to sweep');
  const words = axis.values.split(/[\s,;]+/).filter(Boolean);
  const stray = words.find((word) => !Number.isFinite(Number(word)));
  if (stray) throw new Error(`"${stray}" is not a number; write the values as 5, 10, 20`);
  return [{ setting: axis.setting, values: words.map(Number) }];
}

/** Sweeps the chosen setting, or makes one of the aggregation tables. */
export function sweepSetting(table?: 1 | 2): Promise<void> {
  return fill('sweep', 'Sweeping', (runs, options) =>
    call('compare.sweep', { ...runs, axes: table ?? typedAxes() }, options),
  );
}

export function searchOperators(): Promise<void> {
  return fill('operators', 'Searching for operators', (runs, options) => call('compare.operators', runs, options));
}

export function showPage(page: ComparePage): void {
  useCompare.setState({ page, fault: undefined });
  showPanel('compare');
}

export function stopComparing(): void {
  useCompare.getState().running?.stop.abort();
}

export function forgetComparison(): void {
  stopComparing();
  useCompare.setState(FRESH, true);
}

export function exportable({ page, results, running }: CompareState): Results['runs'] | undefined {
  return page === 'operators' || running ? undefined : results[page];
}

export async function exportComparison(): Promise<void> {
  const result = exportable(useCompare.getState());
  const name = result?.form === 'sweep' ? 'sweep.csv' : 'comparison.csv';
  if (result)
    await exportFromWorker({ name, filters: [{ name: 'CSV', extensions: ['csv'] }] }, 'compare.csv', { result });
}
