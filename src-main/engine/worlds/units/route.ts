import type { Point } from '../spatial/views';
import { norm } from './geometry';

/** The x and y of each corner, from start to goal. It is never changed, so runs can share it. */
export type Route = readonly number[];

export function lengthOf(route: Route, from = 0): number {
  let length = 0;
  for (let at = from + 2; at < route.length; at += 2) length += legLength(route, at);
  return length;
}

/** Of the leg that ends at the corner with its x at `end`. */
export function legLength(route: Route, end: number): number {
  return norm(route[end] - route[end - 2], route[end + 1] - route[end - 1]);
}

/** What is left of a route after some metres; it starts at that point. */
export function after(route: Route, metres: number): Route {
  let left = metres;
  for (let end = 2; end < route.length; end += 2) {
    const length = legLength(route, end);
    if (left < length) {
      const share = left / length;
      const [x, y] = [route[end - 2], route[end - 1]];
      return [x + share * (route[end] - x), y + share * (route[end + 1] - y)].concat(route.slice(end));
    }
    left -= length;
  }
  return route.slice(-2).concat(route.slice(-2));
}

export function pointAlong(route: Route, metres: number): Point {
  const [x, y] = after(route, metres);
  return [x, y];
}

/** The first metres of a route. */
export function before(route: Route, metres: number): Route {
  const rest = after(route, metres);
  return route.slice(0, route.length - rest.length + 2).concat(rest[0], rest[1]);
}

export function cornersOf(route: Route): Point[] {
  return Array.from({ length: route.length / 2 }, (_, index) => [route[2 * index], route[2 * index + 1]]);
}
