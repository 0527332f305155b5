import { cos, sin } from '../../base/maths';
import type { Viewpoint } from './views';

const RADIANS = Math.PI / 180;

/** The sector that a viewpoint covers, ready for many tests. It knows nothing of what is in the way. */
export class ViewCone {
  readonly x: number;
  readonly y: number;
  readonly range: number;
  /** The unit vector of the heading. */
  readonly aheadX: number;
  readonly aheadY: number;
  /** Half the field of view, in radians. */
  readonly halfAngle: number;
  private readonly cos: number;
  private readonly sin: number;

  constructor(readonly viewpoint: Viewpoint) {
    const { at, heading, fieldOfView, range } = viewpoint;
    [this.x, this.y] = at;
    this.range = range;
    this.aheadX = cos(heading * RADIANS);
    this.aheadY = sin(heading * RADIANS);
    this.halfAngle = (Math.min(fieldOfView, 360) / 2) * RADIANS;
    this.cos = cos(this.halfAngle);
    this.sin = sin(this.halfAngle);
  }

  /** Returns the metres from a point to the sector, or 0 if the point is inside it. */
  distanceTo(x: number, y: number): number {
    const dx = x - this.x;
    const dy = y - this.y;
    const ahead = dx * this.aheadX + dy * this.aheadY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (ahead >= distance * this.cos) return Math.max(distance - this.range, 0);
    const aside = Math.abs(dx * this.aheadY - dy * this.aheadX);
    const alongEdge = Math.min(Math.max(ahead * this.cos + aside * this.sin, 0), this.range);
    const offAhead = ahead - alongEdge * this.cos;
    const offAside = aside - alongEdge * this.sin;
    return Math.sqrt(offAhead * offAhead + offAside * offAside);
  }

  /** Whether a disc reaches into the sector. */
  touches(x: number, y: number, radius = 0): boolean {
    return this.distanceTo(x, y) <= radius + 1e-9;
  }
}
