import { cos, sin } from '../../../base/maths';
import type { Bounds } from '../../map/views';
import type { Point } from '../../observer';

/** Returns the length of a vector. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function squaredGapToSegment(x: number, y: number, ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const along = (x - ax) * dx + (y - ay) * dy;
  const squared = dx * dx + dy * dy;
  const share = along <= 0 ? 0 : along >= squared ? 1 : along / squared;
  const offX = ax + share * dx - x;
  const offY = ay + share * dy - y;
  return offX * offX + offY * offY;
}

/**
 * When a point that leaves the origin at a velocity first comes within `reach` of (x, y): 0 if it is within and
 * closing in, Infinity if never.
 */
export function timeToTouch(x: number, y: number, vx: number, vy: number, reach: number): number {
  const closing = x * vx + y * vy;
  if (closing <= 1e-9) return Infinity;
  const gap = x * x + y * y - reach * reach;
  if (gap <= 0) return 0;
  const discriminant = closing * closing - (vx * vx + vy * vy) * gap;
  return discriminant <= 0 ? Infinity : gap / (closing + Math.sqrt(discriminant));
}

export function boundsOf(points: readonly Point[]): Bounds {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { min: [Math.min(...xs), Math.min(...ys)], max: [Math.max(...xs), Math.max(...ys)] };
}

export function encloses(corners: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  let from = corners[corners.length - 1];
  for (const to of corners) {
    if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0])) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

/** Returns a polygon's area. It is positive if the corners turn from the x axis toward the y axis. */
export function signedArea(corners: readonly Point[]): number {
  return (
    corners.reduce((sum, corner, index) => sum + turn([0, 0], corner, corners[(index + 1) % corners.length]), 0) / 2
  );
}

function turn(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** A point that the segments ab and cd share. */
export function crossing(a: Point, b: Point, c: Point, d: Point): Point | undefined {
  const fromC = turn(a, b, c);
  const fromD = turn(a, b, d);
  if (fromC * fromD > 1e-9) return undefined;
  if (fromC * fromD < 0 && turn(c, d, a) * turn(c, d, b) < 0) {
    const share = fromC / (fromC - fromD);
    return [c[0] + share * (d[0] - c[0]), c[1] + share * (d[1] - c[1])];
  }
  return [c, d].find((end) => liesOn(end, a, b)) ?? [a, b].find((end) => liesOn(end, c, d));
}

export function liesOn(point: Point, from: Point, to: Point): boolean {
  return squaredGapToSegment(...point, ...from, ...to) < 1e-18;
}

/** The first point that fits, on rings that are `pitch` apart. Each is tried from an angle round to its opposite. */
export function nearestOnRings(
  [x, y]: Point,
  firstAngle: number,
  pitch: number,
  rings: number,
  fits: (at: Point) => boolean,
): Point | undefined {
  for (let ring = 1; ring <= rings; ring++) {
    for (let step = 0, steps = 8 * ring; step < steps; step++) {
      const angle = firstAngle + ((step % 2 ? 1 : -1) * Math.ceil(step / 2) * 2 * Math.PI) / steps;
      const at: Point = [x + ring * pitch * cos(angle), y + ring * pitch * sin(angle)];
      if (fits(at)) return at;
    }
  }
  return undefined;
}

export function pointText(x: number, y: number): string {
  return `(${Number(x.toFixed(1))}, ${Number(y.toFixed(1))})`;
}
