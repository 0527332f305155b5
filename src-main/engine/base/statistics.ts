import { hypot, square } from './maths';

/** Student's t for a two-sided 95% interval, by degrees of freedom up to 10; past them it nears 1.96. */
const T_95 = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

export interface Estimate {
  mean: number;
  /** Half the width of its 95% confidence interval; `null` for a single run. */
  margin: number | null;
  values: number[];
}

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function estimateOf(counts: (number | null | undefined)[]): Estimate | null {
  const values = counts.filter((count): count is number => Number.isFinite(count));
  if (values.length === 0) return null;
  const mean = meanOf(values);
  const freedom = values.length - 1;
  const variance = values.reduce((sum, value) => sum + square(value - mean), 0) / freedom;
  const margin =
    freedom > 0 ? (T_95.at(freedom - 1) ?? 1.96 + 2.6 / freedom) * Math.sqrt(variance / values.length) : null;
  return { mean, margin, values };
}

/** Whether chance does not explain the gap between two means. */
export function differ(first: Estimate, second: Estimate | null): boolean {
  if (!second || first.margin === null || second.margin === null) return false;
  return Math.abs(first.mean - second.mean) > hypot(first.margin, second.margin);
}

/** The share by which a value falls short of the truth. */
export function relativeDifference(truth: number, value: number): number {
  return value === truth ? 0 : (truth - value) / Math.abs(truth || value);
}

/** The value below which this share of the values lies, between its two neighbours. */
export function quantileOf(values: readonly number[], share: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  const position = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}
