import type { Point } from '../../observer';
import { directionOf, distanceBetween, moved } from '../city/polyline';

/** Corners nearer than this, in metres, count as one. */
const SAME_CORNER = 0.02;
const CURVE_PIECES = 10;
/** The longest handle of a curve, in metres. Longer ones would swing the curve out of a wide junction. */
const LONGEST_HANDLE = 13;

/** A point of a track, the unit vector of the way there, and the position up to which that direction holds. */
export interface Bearing {
  x: number;
  y: number;
  alongX: number;
  alongY: number;
  until: number;
}

export function emptyBearing(): Bearing {
  return { x: 0.5, y: 0.5, alongX: 0.5, alongY: 0.5, until: 0.5 };
}

/** A line that the front of a car follows: a lane, or a turn from one lane to the next. */
export class Track {
  readonly length: number;
  readonly line: Point[];
  /** The position of each corner. */
  private readonly positions = [0];

  /** A line without length gets a tiny one in the direction `heading`. */
  constructor(
    readonly id: number,
    line: readonly Point[],
    heading: Point,
    /** The limit in metres per second. */
    readonly speed: number,
    /** The cell of the city that it lies in, numbered as `Sight` does. */
    readonly cell: number,
  ) {
    const corners = [line[0]];
    for (const point of line) {
      const piece = distanceBetween(corners[corners.length - 1], point);
      if (piece < SAME_CORNER) continue;
      this.positions.push(this.positions[corners.length - 1] + piece);
      corners.push(point);
    }
    if (corners.length === 1) {
      corners.push(moved(line[0], heading, SAME_CORNER));
      this.positions.push(SAME_CORNER);
    }
    this.line = corners;
    this.length = this.positions[corners.length - 1];
  }

  get start(): Point {
    return this.line[0];
  }

  get end(): Point {
    return this.line[this.line.length - 1];
  }

  get firstDirection(): Point {
    return directionOf(this.line[0], this.line[1]);
  }

  get lastDirection(): Point {
    return directionOf(this.line[this.line.length - 2], this.end);
  }

  cornersBefore(position: number): Point[] {
    return this.line.filter((_, at) => this.positions[at] < position);
  }

  /** Writes the bearing at a position into `found`. Beyond its ends the track goes straight on. */
  locate(position: number, found: Bearing): void {
    const { line, positions } = this;
    let low = 0;
    let high = line.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (positions[middle] <= position) low = middle;
      else high = middle;
    }
    const piece = positions[high] - positions[low];
    found.alongX = (line[high][0] - line[low][0]) / piece;
    found.alongY = (line[high][1] - line[low][1]) / piece;
    found.x = line[low][0] + found.alongX * (position - positions[low]);
    found.y = line[low][1] + found.alongY * (position - positions[low]);
    found.until = positions[high];
  }
}

/** The cosine of the angle between two unit vectors. */
export function agreementOf(first: Point, second: Point): number {
  return first[0] * second[0] + first[1] * second[1];
}

export function reverses(from: Track, to: Track): boolean {
  return agreementOf(from.lastDirection, to.firstDirection) < -0.8;
}

/**
 * A cubic curve that leaves one track and meets the other along their directions. One that reverses loops far enough
 * for the body to come round clear of the next car.
 */
export function curveBetween(from: Track, to: Track, carLength: number): Point[] {
  const chord = distanceBetween(from.end, to.start);
  const handle = Math.min(reverses(from, to) ? Math.max(0.7 * chord, 2.1 * carLength) : 0.39 * chord, LONGEST_HANDLE);
  const handles = [from.end, moved(from.end, from.lastDirection, handle), moved(to.start, to.firstDirection, -handle)];
  return Array.from({ length: CURVE_PIECES + 1 }, (_, piece) => {
    let points = [...handles, to.start];
    while (points.length > 1)
      points = points.slice(1).map((next, at) => between(points[at], next, piece / CURVE_PIECES));
    return points[0];
  });
}

export function between(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}
