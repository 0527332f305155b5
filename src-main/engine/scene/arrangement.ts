import { atan2, cos, hypot, sin, square } from '../base/maths';
import type { GroundPoint } from './scene';

export interface GroundBounds {
  centre: GroundPoint;
  width: number;
  depth: number;
}

export function boundsOf(points: GroundPoint[]): GroundBounds {
  let [left, top] = points[0] ?? [0, 0];
  let [right, bottom] = [left, top];
  for (const [x, z] of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, z);
    bottom = Math.max(bottom, z);
  }
  return { centre: [(left + right) / 2, (top + bottom) / 2], width: right - left, depth: bottom - top };
}

export function distance(a: GroundPoint, b: GroundPoint): number {
  return Math.sqrt(square(a[0] - b[0]) + square(a[1] - b[1]));
}

export function distanceToSegment(point: GroundPoint, from: GroundPoint, to: GroundPoint): number {
  const [x, z] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * z) / (x * x + z * z || 1);
  const share = Math.max(0, Math.min(1, along));
  return distance(point, [from[0] + x * share, from[1] + z * share]);
}

export function reachFrom(centre: GroundPoint, points: GroundPoint[]): number {
  return points.reduce((most, point) => Math.max(most, distance(point, centre)), 0);
}

/** Returns point number `rank` of a spiral that covers the plane evenly, with neighbours about 1 apart. */
export function spiralPoint(rank: number): GroundPoint {
  const [radius, angle] = [0.6 * Math.sqrt(rank), rank * Math.PI * (3 - Math.sqrt(5))];
  return [radius * cos(angle), radius * sin(angle)];
}

/** Points on a circle, with neighbours `gap` apart. */
export function ringPoints(count: number, gap: number): GroundPoint[] {
  const radius = count > 1 ? gap / 2 / sin(Math.PI / count) : 0;
  return Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return [-radius * cos(angle), -radius * sin(angle)];
  });
}

/** Turns a graph so that a grid's edges follow the axes, or else its long side runs along x. */
export function squareUp(points: GroundPoint[], neighbours: number[][]): GroundPoint[] {
  const meanDirection = (vectors: GroundPoint[], folds: number): { angle: number; strength: number } => {
    let [cosine, sine, total] = [0, 0, 0];
    for (const [x, z] of vectors) {
      const weight = x * x + z * z;
      const angle = folds * atan2(z, x);
      cosine += weight * cos(angle);
      sine += weight * sin(angle);
      total += weight;
    }
    return { angle: atan2(sine, cosine) / folds, strength: hypot(cosine, sine) / (total || 1) };
  };
  const between = (a: GroundPoint, b: GroundPoint): GroundPoint => [a[0] - b[0], a[1] - b[1]];
  const { centre } = boundsOf(points);
  const grid = meanDirection(
    neighbours.flatMap((others, node) => others.map((other) => between(points[node], points[other]))),
    4,
  );
  const isGrid = grid.strength > 0.7 && neighbours.some((others) => others.length > 2);
  const { angle } = isGrid
    ? grid
    : meanDirection(
        points.map((point) => between(point, centre)),
        2,
      );
  const [cosine, sine] = [cos(angle), sin(angle)];
  return points.map(([x, z]) => [x * cosine + z * sine, z * cosine - x * sine]);
}

/** Bends a long, thin graph that lies along x into a horseshoe, which fills a picture better. */
export function curlUp(points: GroundPoint[]): GroundPoint[] {
  const { centre, width, depth } = boundsOf(points);
  if (width < 3.5 || width < depth * 3) return points;
  const radius = Math.max(width / (1.5 * Math.PI), depth * 1.2, 1.2);
  return points.map(([x, z]) => {
    const [angle, reach] = [(x - centre[0]) / radius, radius + z - centre[1]];
    return [reach * sin(angle), reach * cos(angle)];
  });
}

/** Moves groups of points into rows that make a block somewhat wider than deep. Round groups get room for a circle. */
export function packGroups(groups: GroundPoint[][], gap: number, areRound: boolean): GroundPoint[][] {
  const boxes = groups
    .map((group, at) => ({ at, ...(areRound ? circleAround(group) : boundsOf(group)) }))
    .sort((a, b) => Math.round(b.depth) - Math.round(a.depth));
  const area = boxes.reduce((sum, { width, depth }) => sum + (width + gap) * (depth + gap), 0);
  const rowWidth = Math.sqrt(area * 1.5);
  const packed: GroundPoint[][] = [];
  let [left, top, rowDepth] = [0, 0, 0];
  for (const { at, centre, width, depth } of boxes) {
    if (left > 0 && left + width > rowWidth) [left, top, rowDepth] = [0, top + rowDepth + gap, 0];
    packed[at] = groups[at].map(([x, z]) => [x - centre[0] + left + width / 2, z - centre[1] + top + depth / 2]);
    left += width + gap;
    rowDepth = Math.max(rowDepth, depth);
  }
  return packed;
}

function circleAround(points: GroundPoint[]): GroundBounds {
  const { centre } = boundsOf(points);
  const width = 2 * reachFrom(centre, points);
  return { centre, width, depth: width };
}
