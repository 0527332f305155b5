import type { ReactNode } from 'react';
import type { CostView } from '../../../src-main/api/studio/cost-history';
import { millisecondsText } from './wording';

const MOST_CALLS = 6;
/** The chart has room for at least so many frames. */
const CHART = { frames: 60, height: 100 };

/** What the world has cost the game in its latest frames. */
export function FrameCosts({ costs: { frames, calls } }: { costs: CostView }): ReactNode {
  if (frames.length === 0) return <p className="muted">The game has not advanced its world since you attached.</p>;
  const sorted = frames.toSorted((one, other) => one - other);
  const [median, longest] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
  const width = Math.max(frames.length, CHART.frames);
  const bars = frames.map((cost, index) => {
    const height = Math.max((cost / longest) * CHART.height || 0, 1);
    return `M${width - frames.length + index} ${CHART.height}v${-height.toFixed(1)}h1V${CHART.height}z`;
  });
  return (
    <section className="game-costs" aria-label="Frame cost">
      <header>
        <h3>Cost of a frame</h3>
        <span data-testid="frame-cost">
          median {millisecondsText(median)}, longest {millisecondsText(longest)}
        </span>
      </header>
      <svg
        viewBox={`0 0 ${width} ${CHART.height}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`The cost of each of the last ${frames.length} frames`}
      >
        <path d={bars.join('')} />
      </svg>
      <table>
        <thead>
          <tr>
            <th>Call</th>
            <th>Mean in a frame</th>
          </tr>
        </thead>
        <tbody>
          {calls.slice(0, MOST_CALLS).map(({ name, milliseconds }) => (
            <tr key={name}>
              <td className="mono">{name}</td>
              <td>{millisecondsText(milliseconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
