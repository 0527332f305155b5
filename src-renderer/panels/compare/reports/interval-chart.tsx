import type { CSSProperties, ReactNode } from 'react';
import { figureText } from '../../../shell/ui/wording';

export interface Interval {
  label: string;
  /** A CSS colour. */
  colour: string;
  /** It is absent if there is nothing to measure. */
  estimate?: { mean: number; margin: number | null };
  isMarked?: boolean;
}

export function estimateText(estimate: Interval['estimate']): string {
  if (!estimate) return 'not counted';
  return figureText(estimate.mean) + (estimate.margin === null ? '' : ` ± ${figureText(estimate.margin)}`);
}

/** Bars from zero on one scale, each with its confidence interval. */
export function IntervalChart({ title, intervals }: { title: string; intervals: Interval[] }): ReactNode {
  const top = Math.max(...intervals.map(({ estimate }) => (estimate?.mean ?? 0) + (estimate?.margin ?? 0))) || 1;
  const share = (value: number): string => `${(Math.max(0, value) / top) * 100}%`;
  return (
    <figure className="interval-chart" aria-label={title}>
      <figcaption className="truncate" title={title}>
        {title}
      </figcaption>
      {intervals.map(({ label, colour, estimate, isMarked }) => (
        <div key={label} style={{ '--bar': colour } as CSSProperties} data-marked={isMarked}>
          <span>{label}</span>
          <div className="interval-track">
            {estimate && <div className="interval-bar" style={{ width: share(estimate.mean) }} />}
            {estimate?.margin ? (
              <div
                className="interval-whisker"
                style={{
                  left: share(estimate.mean - estimate.margin),
                  right: share(top - estimate.mean - estimate.margin),
                }}
              />
            ) : null}
          </div>
          <span title={estimateText(estimate)}>
            {estimate ? figureText(estimate.mean) : '–'}
            {isMarked && ' ≠'}
          </span>
        </div>
      ))}
    </figure>
  );
}
