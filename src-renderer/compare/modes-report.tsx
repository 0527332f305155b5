import type { ReactNode } from 'react';
import type { ModeComparison } from '../../src-main/engine/worlds/comparison/compare-modes';
import { levelCss } from '../theme/theme';
import { Banner } from '../ui/kit';
import { Scroller } from '../ui/scroller';
import { counted, durationText } from '../world/wording';
import { Figures, percent } from './figures';
import { estimateText, figureText } from './interval-chart';
import { type Line, LineChart } from './line-chart';

/** An error up to this many times the noise passes for chance. */
export const NOISE_ALLOWANCE = 1.5;

const MODES = [
  { mode: 'full', label: 'Full', colour: 'var(--text-muted)' },
  { mode: 'adaptive', label: 'Adaptive', colour: 'var(--accent)' },
] as const;

/** A comparison of adaptive runs with full ones. */
export function ModesReport({ comparison }: { comparison: ModeComparison }): ReactNode {
  const { counters, levels, adaptive, seeds, seconds, hasPath, error, noise, saved, overhead, seen } = comparison;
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
  const isChance = error <= NOISE_ALLOWANCE * noise;
  return (
    <Scroller label="Report" className="compare-report">
      {!hasPath && (
        <Banner tone="warning">The observer has no stored path, so nobody watches the adaptive runs.</Banner>
      )}
      <Banner tone={isChance ? 'success' : 'warning'}>
        Adaptive runs {saved >= 0 ? `save ${percent(saved)} of the` : `take ${percent(-saved)} more`} time, and differ
        from full runs {isChance ? 'about as much as chance does, or less' : 'by more than chance explains'}.
      </Banner>
      <Figures comparison={comparison} />
      <div className="compare-charts">
        <LineChart title="Cost of a world second, in ms" across="world seconds" lines={costs} />
        <LineChart title="At each level, adaptively" across="world seconds" lines={census} />
      </div>
      <table className="compare-table selectable" aria-label="Comparison">
        <caption>
          Means of {counted(seeds, 'run')} of {durationText(seconds)}, with 95% confidence intervals. ≠ marks what
          differs beyond chance. {percent(seen)} was in view.
          {overhead !== null && ` Changing between levels cost ${percent(overhead)} of a full run.`}
        </caption>
        <thead>
          <tr>
            <td />
            {MODES.map(({ label, colour }) => (
              <th key={label} style={{ color: colour }}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counters.map((counter) => (
            <tr key={counter.name}>
              <th scope="row">{counter.name}</th>
              <td>{estimateText(counter.full ?? undefined)}</td>
              <td data-marked={counter.differs}>
                {counter.differs && '≠ '}
                {estimateText(counter.adaptive ?? undefined)}
              </td>
            </tr>
          ))}
          {(['milliseconds', 'startMilliseconds'] as const).map((key) => (
            <tr key={key}>
              <th scope="row">Cost of {key === 'milliseconds' ? 'a run' : 'its start'}, in ms</th>
              {MODES.map(({ mode }) => (
                <td key={mode}>{figureText(comparison[mode][key])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
