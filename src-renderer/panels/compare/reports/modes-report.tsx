import type { ReactNode } from 'react';
import type { ModeComparison } from '../../../../src-main/engine/tools/compare/compare-modes';
import type { Judged } from '../../../../src-main/engine/tools/compare/result';
import { levelCss } from '../../../shell/theme/theme';
import { Banner } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { figureText, percent } from '../../../shell/ui/wording';
import { BelievabilitySection } from './believability-section';
import { type ComparisonRow, ComparisonTable, estimateCell } from './comparison-table';
import { Figures } from './figures';
import { type Line, LineChart } from './line-chart';
import { Verdict } from './verdict';

/** An error of up to this many times the noise is put down to chance. */
export const NOISE_ALLOWANCE = 1.5;

/** From this error on, a measure that is not the worst counts too, since a noisy one could hide it. */
const LARGE_ERROR = 0.1;

function beyondChance({ measures }: ModeComparison): ModeComparison['measures'] {
  return measures.filter(
    ({ error, noise }, rank) => error > NOISE_ALLOWANCE * (noise ?? 0) && (rank === 0 || error >= LARGE_ERROR),
  );
}

export function exceedsNoise(comparison: ModeComparison): boolean {
  return beyondChance(comparison).length > 0;
}

/** Names the measure that the verdict rests on, where there are several. */
function measureText(comparison: ModeComparison): string {
  const { measures } = comparison;
  const [{ name, error }] = [...beyondChance(comparison), ...measures];
  return measures.length > 1 ? ` The worst measure is ${name}, at ${percent(error)}.` : '';
}

const MODES = [
  { mode: 'full', label: 'Full', colour: 'var(--text-muted)' },
  { mode: 'adaptive', label: 'Adaptive', colour: 'var(--accent)' },
] as const;

const COSTS = [
  ['milliseconds', 'Cost of a run, in ms'],
  ['startMilliseconds', 'Cost of its start, in ms'],
] as const;

/** A comparison of adaptive runs with full ones. */
export function ModesReport({ comparison }: { comparison: ModeComparison & Judged }): ReactNode {
  const { counters, levels, adaptive, hasPath, error, overhead, seen } = comparison;
  const costs = MODES.map(
    ({ mode, ...look }): Line => ({
      ...look,
      points: comparison[mode].readings.map(({ time, milliseconds }) => [time, milliseconds]),
    }),
  );
  const census = levels.map(
    (label, level): Line => ({
      label,
      colour: levelCss(level + 1),
      points: adaptive.readings.map((reading) => [reading.time, reading.census[level]]),
    }),
  );
  const rows: ComparisonRow[] = [
    ...counters.map(({ name, full, adaptive: estimate, differs }) => ({
      title: name,
      cells: [{ estimate: full ?? undefined }, { estimate: estimate ?? undefined, isMarked: differs }].map(
        estimateCell,
      ),
    })),
    ...COSTS.map(([key, title]) => ({
      title,
      cells: MODES.map(({ mode }) => ({ text: figureText(comparison[mode][key]) })),
    })),
  ];
  const isChance = !exceedsNoise(comparison);
  return (
    <Scroller label="Report" className="compare-report">
      {!hasPath && (
        <Banner tone="warning">The observer has no stored path, so nobody watches the adaptive runs.</Banner>
      )}
      <Verdict comparison={comparison} isAlike={error !== null && isChance}>
        {error === null
          ? 'Nothing was counted, so their error is unknown.'
          : `They differ from full runs ${isChance ? 'about as much as chance does, or less' : 'by more than chance explains'}.${measureText(comparison)}`}
      </Verdict>
      <Figures comparison={comparison} />
      <BelievabilitySection believability={comparison.believability} />
      <div className="compare-charts">
        <LineChart title="Cost of a world second, in ms" across="world seconds" lines={costs} />
        <LineChart title="At each level, adaptively" across="world seconds" lines={census} />
      </div>
      <ComparisonTable runs={comparison} columns={MODES} rows={rows}>
        ≠ marks what differs beyond chance. {percent(seen)} was in view.
        {overhead !== null && ` Changing between levels cost ${percent(overhead)} of a full run.`}
      </ComparisonTable>
    </Scroller>
  );
}
