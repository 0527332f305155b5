import type { ReactNode } from 'react';
import type { CalibrationView, HistogramBin } from '../../../src-main/engine/tools/calibration/delay-histogram';
import { percent } from '../../shell/ui/wording';

const BINS_PER_DECADE = 6;

export function gaussianColour(index: number): string {
  return `var(--look-${index + 1})`;
}

function fitOf({ fitted }: HistogramBin): number {
  return fitted.reduce((sum, share) => sum + share, 0);
}

function binText(bin: HistogramBin): string {
  const [from, to] = [bin.from, bin.to].map((seconds) => seconds && Number(seconds.toPrecision(2)));
  return `${to ? `${from} to ${to}` : `Over ${from}`} s: ${percent(bin.measured)} measured, ${percent(fitOf(bin))} fitted`;
}

/** The histogram of delays on a logarithmic axis, with the mixture and each of its Gaussians. */
export function DelayChart({ view: { bins, mixture } }: { view: CalibrationView }): ReactNode {
  const top = Math.ceil(25 * Math.max(...bins.flatMap((bin) => [bin.measured, fitOf(bin)]))) / 25;
  const across = (index: number): string => `${(100 * index) / bins.length}%`;
  const curve = (shareOf: (bin: HistogramBin) => number): string =>
    bins.map((bin, index) => `${index + 0.5},${1 - shareOf(bin) / top}`).join(' ');
  return (
    <figure className="delay-chart">
      <figcaption>
        <strong>Share of delays, by their length</strong>
        <span>
          <i className="calibration-swatch delay-chart-measured" />
          Full run
        </span>
        <span>
          <i className="calibration-swatch" />
          Fit
        </span>
      </figcaption>
      <div className="delay-chart-scale">
        {[top, top / 2, 0].map((share) => (
          <span key={share}>{percent(share)}</span>
        ))}
      </div>
      <svg role="img" aria-label="Delays and their fit" viewBox={`0 0 ${bins.length} 1`} preserveAspectRatio="none">
        <path d={[0, 0.5, 1].map((y) => `M0 ${y}H${bins.length}`).join('')} />
        {bins.map((bin, index) => (
          <rect key={bin.from} x={index + 0.06} width={0.88} y={1 - bin.measured / top} height={bin.measured / top}>
            <title>{binText(bin)}</title>
          </rect>
        ))}
        {[...mixture.keys()].map((place) => (
          <polyline key={place} stroke={gaussianColour(place)} points={curve(({ fitted }) => fitted[place])} />
        ))}
        <polyline className="delay-chart-fit" points={curve(fitOf)} />
      </svg>
      <div className="delay-chart-across">
        {bins.map(
          ({ from }, index) =>
            index % BINS_PER_DECADE === 1 && (
              <span key={from} style={{ left: across(index) }}>
                {Number(from.toPrecision(1))} s
              </span>
            ),
        )}
      </div>
    </figure>
  );
}
