import type { Comparison } from './compare';

type Cell = string | number | null | undefined;

/** Text is quoted, and kept from being read as a formula by a spreadsheet. */
function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return Number.isFinite(cell) ? String(cell) : '';
  return `"${cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
}

/** One row for each measure and mode. It begins with a byte order mark, by which spreadsheets know UTF-8. */
export function comparisonCsv({ seconds, seeds, counters, modes, speedup, efficiency, error }: Comparison): string {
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
  const summary = Object.entries({ speedup, efficiency, error }).map(([name, value]) => [
    'summary',
    name,
    'adaptive',
    value,
  ]);
  const setting = Object.entries({ seconds, seeds }).map(([name, value]) => ['setting', name, undefined, value]);
  const head = ['kind', 'name', 'mode', 'value', 'margin (95%)', 'differs from the finest level'];
  const lines = [head, ...rows, ...summary, ...setting].map((row) => head.map((_, at) => cellText(row[at])).join(','));
  return `\uFEFF${lines.join('\r\n')}\r\n`;
}
