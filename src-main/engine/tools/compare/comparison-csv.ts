import type { BelievabilityRow } from './believability/csv-rows';
import type { ModeComparison } from './compare-modes';
import { type Cell, csvText } from './measuring/csv';
import type { Sweep } from './sweep';

const FIGURES = [
  ['speedup', 'speedup'],
  ['saved', 'CPU saved'],
  ['efficiency', 'efficiency'],
  ['error', 'error'],
  ['signedError', 'signed error'],
  ['noise', 'noise'],
  ['signedNoise', 'signed noise'],
  ['overhead', 'cost of changing levels'],
  ['seen', 'seen'],
  ['seconds', 'seconds'],
  ['seeds', 'seeds'],
] as const;

const FAILURES = [
  ['failedRuns', 'runs without an alibi'],
  ['anchors', 'anchors'],
] as const;

const MODES = ['full', 'adaptive'] as const;

/** One row for each figure, counter and reading. */
export function modesCsv(comparison: ModeComparison, believability: BelievabilityRow[] = []): string {
  const byMode = MODES.flatMap((mode): Cell[][] => [
    ['cost', 'milliseconds a run', mode, null, comparison[mode].milliseconds],
    ['cost', 'milliseconds to start', mode, null, comparison[mode].startMilliseconds],
    ...comparison.counters.map((each) => ['counter', each.name, mode, null, each[mode]?.mean, each[mode]?.margin]),
    ...comparison[mode].readings.flatMap(({ time, milliseconds, census }) => [
      ['cost', 'milliseconds a world second', mode, time, milliseconds],
      ...census.map((count, level) => ['level', comparison.levels[level], mode, time, count]),
    ]),
  ]);
  const summary = [...FIGURES, ...FAILURES].map(([key, name]) => ['summary', name, null, null, comparison[key]]);
  const measured = comparison.measures.flatMap(({ name, error, noise }) => [
    ['error', name, null, null, error],
    ['noise', name, null, null, noise],
  ]);
  const visited = believability.map(([kind, name, mode, value]) => [kind, name, mode, null, value]);
  return csvText([
    ['kind', 'name', 'mode', 'time', 'value', 'margin (95%)'],
    ...summary,
    ...measured,
    ...byMode,
    ...visited,
  ]);
}

/** One row for each point. */
export function sweepCsv({ axes, points }: Sweep): string {
  return csvText([
    [
      ...axes.map(({ setting }) => setting),
      ...FIGURES.map(([, name]) => name),
      ...MODES.map((mode) => `${mode} ms`),
      ...FAILURES.map(([, name]) => name),
    ],
    ...points.map(({ values, comparison }) => [
      ...values,
      ...FIGURES.map(([key]) => comparison[key]),
      ...MODES.map((mode) => comparison[mode].milliseconds),
      ...FAILURES.map(([key]) => comparison[key]),
    ]),
  ]);
}
