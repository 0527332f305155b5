import type { ReactNode } from 'react';
import { counted, durationText } from '../../../run/wording';
import { estimateText, type Interval } from './interval-chart';

export interface ComparisonRow {
  title: string;
  /** There is one cell for each column. */
  cells: { text: string; isMarked?: boolean }[];
}

interface ComparisonTableProps {
  runs: { seeds: number; seconds: number };
  columns: readonly Pick<Interval, 'label' | 'colour'>[];
  rows: ComparisonRow[];
  /** The rest of the caption. */
  children: ReactNode;
}

export function estimateCell({
  estimate,
  isMarked,
}: Pick<Interval, 'estimate' | 'isMarked'>): ComparisonRow['cells'][number] {
  return { text: `${isMarked ? '≠ ' : ''}${estimateText(estimate)}`, isMarked };
}

export function ComparisonTable({ runs, columns, rows, children }: ComparisonTableProps): ReactNode {
  return (
    <table className="compare-table selectable" aria-label="Comparison">
      <caption>
        Means of {counted(runs.seeds, 'run')} of {durationText(runs.seconds)}, with 95% confidence intervals. {children}
      </caption>
      <thead>
        <tr>
          <td />
          {columns.map(({ label, colour }) => (
            <th key={label} style={{ color: colour }}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([place, { title, cells }]) => (
          <tr key={place}>
            <th scope="row">{title}</th>
            {cells.map(({ text, isMarked }, column) => (
              <td key={columns[column].label} data-marked={isMarked}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
