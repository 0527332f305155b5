import type { BelievabilityRow } from './believability/csv-rows';
import type { Comparison } from './compare-levels';
import { type Cell, csvText } from './measuring/csv';

/** One row for each measure and mode. */
export function comparisonCsv(comparison: Comparison, believability: BelievabilityRow[] = []): string {
  const { seconds, seeds, counters, modes, speedup, efficiency, error, signedError, noise, anchors } = comparison;
  const rows = modes.flatMap(({ mode, milliseconds, failures, counters: estimates }): Cell[][] => {
    const name = mode === 'adaptive' ? mode : `level ${mode}`;
    return [
      ...estimates.map((estimate, index) => [
        'counter',
        counters[index],
        name,
        estimate?.mean,
        estimate?.margin,
        estimate && (estimate.differs ? 'yes' : 'no'),
      ]),
      ['cost', 'milliseconds a run', name, milliseconds],
      ['cost', 'runs left coarse', name, failures],
    ];
  });
  const summary = Object.entries({ speedup, efficiency, error, 'signed error': signedError, noise, anchors }).map(
    ([name, value]) => ['summary', name, 'adaptive', value],
  );
  const setting = Object.entries({ seconds, seeds }).map(([name, value]) => ['setting', name, undefined, value]);
  const head = ['kind', 'name', 'mode', 'value', 'margin (95%)', 'differs from the finest level'];
  return csvText([head, ...rows, ...summary, ...setting, ...believability]);
}
