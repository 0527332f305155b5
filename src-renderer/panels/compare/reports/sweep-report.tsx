import type { ReactNode } from 'react';
import type { Sweep } from '../../../../src-main/engine/tools/compare/sweep';
import { counted, durationText } from '../../../run/wording';
import { levelCss } from '../../../shell/theme/theme';
import { Scroller } from '../../../shell/ui/scroller';
import { figureText, percent } from '../../../shell/ui/wording';
import { type Line, LineChart } from './line-chart';
import { exceedsNoise, NOISE_ALLOWANCE } from './modes-report';
import { FailureBanner } from './verdict';

const SHARES = [
  ['saved', 'Saved', "The share of the full runs' time that was saved"],
  ['error', 'Error', 'How far the adaptive runs are from the full runs'],
  ['signedError', 'Signed', 'The error with its signs'],
  ['noise', 'Noise', 'How far full runs are from one another'],
  ['overhead', 'Own cost', "What changing between levels cost, as a share of the full runs' time"],
] as const;

export function SweepReport({ sweep }: { sweep: Sweep }): ReactNode {
  const { axes, points } = sweep;
  const across = axes[axes.length - 1].setting;
  const familyOf = (values: number[]): string => values.slice(0, -1).join(', ');
  const families = [...new Set(points.map(({ values }) => familyOf(values)))];
  const linesOf = (key: (typeof SHARES)[number][0], name: string, isDashed = false): Line[] =>
    families.map((family, index) => ({
      label: family ? `${name} at ${family}` : name,
      colour: family ? levelCss(index + 1) : `var(${isDashed ? '--text-muted' : '--accent'})`,
      isDashed,
      points: points
        .filter(({ values, comparison }) => familyOf(values) === family && comparison[key] !== null)
        .map(({ values, comparison }) => [values[values.length - 1], 100 * (comparison[key] ?? 0)]),
    }));
  const { seeds, seconds } = points[0].comparison;
  const shares = SHARES.filter(([key]) => points.some(({ comparison }) => comparison[key] !== null));
  return (
    <Scroller label="Report" className="compare-report">
      <FailureBanner {...sweep} />
      <div className="compare-charts">
        <LineChart title="Time saved, in %" across={across} lines={linesOf('saved', 'Saved')} />
        <LineChart
          title="Error and noise, in %"
          across={across}
          lines={[...linesOf('error', 'Error'), ...linesOf('noise', 'Noise', true)]}
        />
      </div>
      <table className="compare-table selectable" aria-label="Sweep">
        <caption>
          Means of {counted(seeds, 'run')} of {durationText(seconds)}. ≠ marks an error above {NOISE_ALLOWANCE} times
          the noise.
        </caption>
        <thead>
          <tr>
            {axes.map(({ setting }) => (
              <th key={setting} title={setting}>
                {setting.split('.').at(-1)}
              </th>
            ))}
            <th>Speed-up</th>
            {shares.map(([key, name, hint]) => (
              <th key={key} title={hint}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {points.map(({ values, comparison }) => (
            <tr key={`${values} ${comparison.speedup}`}>
              {axes.map(({ setting }, axis) => (
                <td key={setting}>{values[axis]}</td>
              ))}
              <td>{figureText(comparison.speedup)}×</td>
              {shares.map(([key]) => {
                const isMarked = key === 'error' && exceedsNoise(comparison);
                return (
                  <td key={key} data-marked={isMarked}>
                    {isMarked && '≠ '}
                    {percent(comparison[key])}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
