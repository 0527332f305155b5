import type { Bounds } from '../../../src-main/engine/regions/map/views';
import type { Point } from '../../../src-main/engine/regions/observer';

export function around([x, y]: Point, reach: number): Bounds {
  return { min: [x - reach, y - reach], max: [x + reach, y + reach] };
}

/** Of at least one point. */
export function boundsOf(points: Point[]): Bounds {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { min: [Math.min(...xs), Math.min(...ys)], max: [Math.max(...xs), Math.max(...ys)] };
}

export function centreOf({ min, max }: Bounds): Point {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
}

/** The longer side. */
export function extentOf({ min, max }: Bounds): number {
  return Math.max(max[0] - min[0], max[1] - min[1]);
}

export function widened({ min, max }: Bounds, by: number): Bounds {
  return { min: [min[0] - by, min[1] - by], max: [max[0] + by, max[1] + by] };
}

export function contains(outer: Bounds, inner: Bounds): boolean {
  return [0, 1].every((axis) => outer.min[axis] <= inner.min[axis] && outer.max[axis] >= inner.max[axis]);
}

export function clamped([x, y]: Point, { min, max }: Bounds): Point {
  return [Math.max(min[0], Math.min(max[0], x)), Math.max(min[1], Math.min(max[1], y))];
}

export function cornersOf({ min, max }: Bounds): Point[] {
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

export function stepFrom([x, y]: Point, degrees: number, metres: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [x + Math.cos(radians) * metres, y + Math.sin(radians) * metres];
}
