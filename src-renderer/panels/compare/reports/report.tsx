import type { ReactNode } from 'react';
import type { Comparison, LevelMode } from '../../../../src-main/engine/tools/compare/compare-levels';
import type { Judged } from '../../../../src-main/engine/tools/compare/result';
import { runCommand } from '../../../shell/commands/registry';
import { levelCss } from '../../../shell/theme/theme';
import { Banner, Button } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { BelievabilitySection } from './believability-section';
import { type ComparisonRow, ComparisonTable, estimateCell } from './comparison-table';
import { Figures } from './figures';
import { type Interval, IntervalChart } from './interval-chart';
import { Verdict } from './verdict';

function lookOf(mode: LevelMode): Pick<Interval, 'label' | 'colour'> {
  return mode === 'adaptive'
    ? { label: 'Adaptive', colour: 'var(--accent)' }
    : { label: `Level ${mode}`, colour: levelCss(mode) };
}

/** A comparison of a planning world's levels. */
export function Report({ comparison, hasPath }: { comparison: Comparison & Judged; hasPath: boolean }): ReactNode {
  const { counters, modes } = comparison;
  const likeness = likenessOf(comparison);
  const measures = [
    ...counters.map((title, index) => ({
      key: `counter ${title}`,
      title,
      intervals: modes.map(({ mode, counters: { [index]: estimate } }) => ({
        ...lookOf(mode),
        estimate: estimate ?? undefined,
        isMarked: estimate?.differs,
      })),
    })),
    {
      key: 'cost',
      title: 'Cost of a run, in ms',
      intervals: modes.map(
        ({ mode, milliseconds }): Interval => ({ ...lookOf(mode), estimate: { mean: milliseconds, margin: null } }),
      ),
    },
  ];
  const rows: ComparisonRow[] = [
    ...measures.map(({ title, intervals }) => ({ title, cells: intervals.map(estimateCell) })),
    {
      title: 'Runs left without an alibi',
      cells: modes.map(({ failures }) => ({ text: `${failures}`, isMarked: failures > 0 })),
    },
  ];
  return (
    <Scroller label="Report" className="compare-report">
      {!hasPath && (
        <Banner tone="warning" actions={<Button onClick={() => runCommand('path.record')}>Record a path</Button>}>
          The observer has no stored path, so the adaptive runs stay at level 1.
        </Banner>
      )}
      <Verdict comparison={comparison} isAlike={likeness.isAlike}>
        {likeness.text}
      </Verdict>
      <Figures comparison={comparison} />
      <BelievabilitySection believability={comparison.believability} />
      <div className="compare-charts">
        {measures.map(({ key, title, intervals }) => (
          <IntervalChart key={key} title={title} intervals={intervals} />
        ))}
      </div>
      <ComparisonTable runs={comparison} columns={modes.map(({ mode }) => lookOf(mode))} rows={rows}>
        ≠ marks what differs from the finest level beyond chance.
      </ComparisonTable>
    </Scroller>
  );
}

function likenessOf({ counters, modes, seeds, error }: Comparison): { isAlike: boolean; text: string } {
  const differing = counters.filter((_, index) => modes.some((mode) => mode.counters[index]?.differs));
  if (differing.length > 0)
    return { isAlike: false, text: `Beyond chance, the levels differ in: ${differing.join(', ')}.` };
  if (error === null) return { isAlike: false, text: 'Nothing was counted, so their error is unknown.' };
  if (seeds < 2) return { isAlike: false, text: 'One run cannot tell a difference from chance. Compare more.' };
  return { isAlike: true, text: 'No counter differs from the finest level beyond chance.' };
}
