import type { CSSProperties, ReactNode } from 'react';
import { figureText } from '../../../shell/ui/wording';

export interface Line {
  label: string;
  /** A CSS colour. */
  colour: string;
  isDashed?: boolean;
  points: [x: number, y: number][];
}

/** Lines with up to this many points show them. */
const FEW_POINTS = 12;

/** Rounds a value up to 1, 2, 4, 5, 6 or 8 times a power of ten. */
function roundTop(value: number): number {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 5, 6, 8].find((factor) => factor * power >= value) ?? 10);
}

export function LineChart({ title, across, lines }: { title: string; across: string; lines: Line[] }): ReactNode {
  const all = lines.flatMap(({ points }) => points);
  const [xs, ys] = [0, 1].map((axis) => all.map((point) => point[axis]));
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const top = roundTop(Math.max(...ys));
  const bottom = Math.min(...ys) < 0 ? -roundTop(-Math.min(...ys)) : 0;
  const xOf = (x: number): number => (right > left ? (100 * (x - left)) / (right - left) : 50);
  const yOf = (y: number): number => (100 * (top - y)) / (top - bottom);
  return (
    <figure className="line-chart" aria-label={title}>
      <figcaption className="truncate" title={title}>
        {title}
      </figcaption>
      <div className="line-chart-scale">
        {[top, (top + bottom) / 2, bottom].map((value) => (
          <span key={value}>{figureText(value)}</span>
        ))}
      </div>
      <svg role="img" aria-label={`${title} by ${across}`}>
        {['0%', '50%', '100%'].map((y) => (
          <line key={y} className="line-chart-grid" x1="0" x2="100%" y1={y} y2={y} />
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {lines.map(({ label, colour, isDashed, points }) => (
            <polyline
              key={label}
              stroke={colour}
              strokeDasharray={isDashed ? '4 3' : undefined}
              points={points
                .toSorted(([first], [second]) => first - second)
                .map(([x, y]) => `${xOf(x)},${yOf(y)}`)
                .join(' ')}
            />
          ))}
        </svg>
        {lines.map(
          ({ label, colour, points }) =>
            points.length <= FEW_POINTS &&
            points.map(([x, y]) => (
              <circle key={`${label} ${x} ${y}`} cx={`${xOf(x)}%`} cy={`${yOf(y)}%`} r="2.5" fill={colour}>
                <title>{`${label}: ${figureText(y)} at ${figureText(x)}`}</title>
              </circle>
            )),
        )}
      </svg>
      <div className="line-chart-across">
        <span>{figureText(left)}</span>
        <span className="truncate">{across}</span>
        <span>{figureText(right)}</span>
      </div>
      <ul className="line-chart-key">
        {lines.map(({ label, colour, isDashed }) => (
          <li key={label} style={{ '--line': colour } as CSSProperties} data-dashed={isDashed}>
            {label}
          </li>
        ))}
      </ul>
    </figure>
  );
}
