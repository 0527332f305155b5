import { square } from '../../../base/maths';
import type { Point } from '../../observer';

/** Corners nearer than this, in metres, count as one. */
const SAME_POINT = 0.5;

export function distanceBetween(first: Point, second: Point): number {
  return Math.sqrt(square(second[0] - first[0]) + square(second[1] - first[1]));
}

export function directionOf(from: Point, to: Point): Point {
  const length = distanceBetween(from, to);
  return length > 0 ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [1, 0];
}

export function moved(point: Point, direction: Point, distance: number): Point {
  return [point[0] + direction[0] * distance, point[1] + direction[1] * distance];
}

export function lengthOf(line: readonly Point[]): number {
  let length = 0;
  for (let index = 1; index < line.length; index++) length += distanceBetween(line[index - 1], line[index]);
  return length;
}

/** The point at a distance along the line, or its end. */
export function pointAlong(line: readonly Point[], distance: number): Point {
  let left = distance;
  for (let index = 1; index < line.length; index++) {
    const length = distanceBetween(line[index - 1], line[index]);
    if (left <= length) return moved(line[index - 1], directionOf(line[index - 1], line[index]), left);
    left -= length;
  }
  return line[line.length - 1];
}

/** The part between two distances along the line, without repeated corners. */
export function stretchOf(line: readonly Point[], start: number, end: number): Point[] {
  const stretch = [pointAlong(line, start)];
  let along = 0;
  for (let index = 1; index < line.length - 1; index++) {
    along += distanceBetween(line[index - 1], line[index]);
    const isApart = distanceBetween(stretch[stretch.length - 1], line[index]) > SAME_POINT;
    if (isApart && along > start && along < end - SAME_POINT) stretch.push(line[index]);
  }
  stretch.push(pointAlong(line, end));
  return stretch;
}

/** A parallel line. Sharp bends are cut short. */
export function shiftedRight(line: readonly Point[], metres: number): Point[] {
  const last = line.length - 1;
  return line.map(([x, y], index) => {
    const before = directionOf(line[Math.max(index - 1, 0)], line[Math.max(index, 1)]);
    const after = directionOf(line[Math.min(index, last - 1)], line[Math.min(index + 1, last)]);
    const scale = metres / Math.max(1 + before[0] * after[0] + before[1] * after[1], 0.5);
    return [x - (before[1] + after[1]) * scale, y + (before[0] + after[0]) * scale];
  });
}

/** Drops the corners at which a strip of a half width around the line would fold over itself. */
export function withoutKinks(line: readonly Point[], half: number): Point[] {
  /** How much of the piece before a corner, and of the one after, its inner side loses. */
  const bite = (from: Point | undefined, corner: Point, to: Point): number => {
    if (!from) return 0;
    const [before, after] = [directionOf(from, corner), directionOf(corner, to)];
    const cos = before[0] * after[0] + before[1] * after[1];
    return cos < -0.5 ? Infinity : half * Math.sqrt(Math.max(1 - cos, 0) / (1 + cos));
  };
  const kept: Point[] = [];
  for (const point of line) {
    for (let last = kept.length - 1; last > 0; last--) {
      const lost = bite(kept[last - 1], kept[last], point);
      const left = distanceBetween(kept[last - 1], kept[last]) - bite(kept[last - 2], kept[last - 1], kept[last]);
      if (lost < Math.min(left, distanceBetween(kept[last], point))) break;
      kept.pop();
    }
    kept.push(point);
  }
  return kept;
}

/** Positive where the point lies to the right of the way from `from` to `to`. */
export function sideOf(from: Point, to: Point, point: Point): number {
  return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

/** The convex hull, with its inside to the right of each side. */
export function hullOf(points: readonly Point[]): Point[] {
  const sorted = points.toSorted((first, second) => first[0] - second[0] || first[1] - second[1]);
  return [sorted, sorted.toReversed()].flatMap((half) => {
    const chain: Point[] = [];
    for (const point of half) {
      while (chain.length > 1 && sideOf(chain[chain.length - 2], chain[chain.length - 1], point) <= 1e-6) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

/** Whether two convex polygons share more than a rim of `margin` metres. */
export function overlap(first: readonly Point[], second: readonly Point[], margin: number): boolean {
  return [first, second].every((polygon) =>
    polygon.every((corner, index) => {
      const [alongX, alongY] = directionOf(corner, polygon[(index + 1) % polygon.length]);
      const [one, other] = [first, second].map((each) => each.map(([x, y]) => y * alongX - x * alongY));
      return Math.max(...one) > Math.min(...other) + margin && Math.max(...other) > Math.min(...one) + margin;
    }),
  );
}
