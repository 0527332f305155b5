import type { Estimate } from '../../engine/base/statistics';
import type { Comparison } from '../../engine/tools/compare/compare-levels';
import type { ModeComparison } from '../../engine/tools/compare/compare-modes';
import type { Sweep } from '../../engine/tools/compare/sweep';
import { tableText } from './table';

export function percent(share: number | null): string {
  return share === null ? 'unknown' : `${(100 * share).toFixed(1)}%`;
}

function estimateText(estimate: Estimate | null, differs = false): string {
  if (!estimate) return 'unknown ';
  const digits = Math.abs(estimate.mean) < 10 ? 2 : 1;
  const margin = estimate.margin === null ? '' : ` ± ${estimate.margin.toFixed(digits)}`;
  return `${estimate.mean.toFixed(digits)}${margin}${differs ? '*' : ' '}`;
}

function closing(
  { speedup, efficiency, error, signedError, noise, anchors }: Comparison | ModeComparison,
  differs: boolean,
  measure = '',
): string {
  const errors =
    error === null
      ? 'unknown, as nothing was counted (see "counters")'
      : `${percent(error)}${measure} (signed ${percent(signedError)}), noise ${percent(noise)}`;
  const note = differs ? '* differs from the finest level by more than chance explains (95%)\n' : '';
  const anchored = anchors > 0 ? `alibis that failed and got an anchor instead: ${anchors}\n` : '';
  const slower = speedup < 1 ? ' (adaptive is slower)' : '';
  return `${note}${anchored}speed-up ${speedup.toFixed(2)}${slower}, efficiency ${percent(efficiency)}, error ${errors}`;
}

export function levelsText(comparison: Comparison): string {
  const { counters, modes } = comparison;
  const table = tableText([
    ['', ...modes.map(({ mode }) => (mode === 'adaptive' ? 'adaptive ' : `level ${mode} `))],
    ...counters.map((name, index) => [
      name,
      ...modes.map(({ counters: { [index]: estimate } }) => estimateText(estimate, estimate?.differs)),
    ]),
    ['ms a run', ...modes.map(({ milliseconds }) => `${milliseconds.toFixed(1)} `)],
    ['runs left coarse', ...modes.map(({ failures }) => `${failures} `)],
  ]);
  const differs = modes.some((mode) => mode.counters.some((estimate) => estimate?.differs));
  return `${table}\n${closing(comparison, differs)}`;
}

export function modesText(comparison: ModeComparison): string {
  const { counters, full, adaptive, failedRuns } = comparison;
  const table = tableText([
    ['', 'full ', 'adaptive '],
    ...counters.map((each) => [each.name, estimateText(each.full), estimateText(each.adaptive, each.differs)]),
    ['ms a run', ...[full, adaptive].map(({ milliseconds }) => `${milliseconds.toFixed(1)} `)],
    ['ms to start', ...[full, adaptive].map(({ startMilliseconds }) => `${startMilliseconds.toFixed(1)} `)],
    ...(failedRuns > 0 ? [['runs left coarse', '0 ', `${failedRuns} `]] : []),
  ]);
  const differs = counters.some((each) => each.differs);
  const { measures } = comparison;
  return `${table}\n${closing(comparison, differs, measures.length > 1 ? ` in ${measures[0].name}` : '')}`;
}

export function sweepText({ axes, points }: Sweep): string {
  const head = ['speed-up', 'CPU saved', 'efficiency', 'error', 'signed', 'noise', 'own cost'];
  return tableText([
    [...axes.map(({ setting }) => setting), ...head],
    ...points.map(({ values, comparison: { speedup, saved, efficiency, error, signedError, noise, overhead } }) => [
      ...values.map(String),
      speedup.toFixed(2),
      ...[saved, efficiency, error, signedError, noise, overhead].map(percent),
    ]),
  ]);
}
