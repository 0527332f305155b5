import type { Bounds } from '../../regions/map/views';
import type { Point } from '../../regions/observer';

export function boundsOf(points: Point[], margin = 0): Bounds {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return {
    min: [Math.min(...xs) - margin, Math.min(...ys) - margin],
    max: [Math.max(...xs) + margin, Math.max(...ys) + margin],
  };
}

export function overlap(one: Bounds, other: Bounds): boolean {
  return [0, 1].every((axis) => one.min[axis] < other.max[axis] && other.min[axis] < one.max[axis]);
}
