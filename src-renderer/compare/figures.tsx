import type { ReactNode } from 'react';
import { figureText } from './interval-chart';

interface Summary {
  speedup: number;
  efficiency: number;
  error: number | null;
  signedError: number | null;
  noise: number | null;
}

export function percent(share: number | null): string {
  if (share === null) return '–';
  return `${Number((share * 100).toFixed(Math.abs(share) < 0.2 ? 1 : 0))}%`.replace('-', '−');
}

/** The headline of a comparison. */
export function Figures({ comparison }: { comparison: Summary }): ReactNode {
  const { speedup, efficiency, error, signedError, noise } = comparison;
  const figures = [
    ['Speed-up', "The full runs' time over the adaptive runs'", `${figureText(speedup)}×`],
    ['Efficiency', "The share of the adaptive runs' work that went into what was seen", percent(efficiency)],
    ['Error', 'How far the adaptive runs are from the full runs, on average', percent(error)],
    ['Signed', 'The error with its signs, so that differences can cancel', percent(signedError)],
    ['Noise', 'How far full runs are from one another, by chance alone', percent(noise)],
  ];
  return (
    <dl className="compare-figures selectable">
      {figures.map(([name, hint, value]) => (
        <div key={name} title={hint}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
