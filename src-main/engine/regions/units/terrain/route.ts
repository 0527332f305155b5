import type { Point } from '../../observer';
import { norm } from './geometry';

/** The x and y of each corner, from start to goal. It is never changed, so runs can share it. */
export type UnitRoute = readonly number[];

/** Adds the corners from the one with its x at `from`. Much faster than `concat` or spreading. */
export function extended(head: number[], route: UnitRoute, from = 0): number[] {
  for (let at = from; at < route.length; at++) head.push(route[at]);
  return head;
}

export function lengthOf(route: UnitRoute, from = 0): number {
  let length = 0;
  for (let at = from + 2; at < route.length; at += 2) length += legLength(route, at);
  return length;
}

/** Returns the length of the leg that ends at the corner whose x is at index `end`. */
export function legLength(route: UnitRoute, end: number): number {
  return norm(route[end] - route[end - 2], route[end + 1] - route[end - 1]);
}

/** Returns the point at a distance along a route. Beyond the end, this is the goal. */
export function pointAlong(route: UnitRoute, metres: number): Point {
  let left = metres;
  for (let end = 2; end < route.length; end += 2) {
    const length = legLength(route, end);
    if (left < length) {
      const x = route[end - 2];
      const y = route[end - 1];
      return [x + (left / length) * (route[end] - x), y + (left / length) * (route[end + 1] - y)];
    }
    left -= length;
  }
  return [route[route.length - 2], route[route.length - 1]];
}

/** What is left of a route after some metres; it starts at that point. */
export function after(route: UnitRoute, metres: number): number[] {
  return extended(pointAlong(route, metres), route, cornerAfter(route, metres));
}

/** The first metres of a route. */
export function before(route: UnitRoute, metres: number): number[] {
  return extended(route.slice(0, cornerAfter(route, metres)), pointAlong(route, metres));
}

/** The index of the first corner beyond some metres, or else of the goal. */
export function cornerAfter(route: UnitRoute, metres: number): number {
  let end = 2;
  for (let left = metres; end + 2 < route.length; end += 2) {
    left -= legLength(route, end);
    if (left < 0) break;
  }
  return end;
}

export function cornersOf(route: UnitRoute): Point[] {
  const corners: Point[] = [];
  for (let at = 0; at < route.length; at += 2) corners.push([route[at], route[at + 1]]);
  return corners;
}
