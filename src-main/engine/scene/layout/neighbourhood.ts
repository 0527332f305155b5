import { cos, sin } from '../../base/maths';
import { boundsOf, distance, reachFrom, spiralPoint } from '../arrangement';
import type { GroundPoint } from '../scene';

/** Pushing keeps a shape better than searching for room does, but is slow in a crowd. */
const MOST_PUSHED = 150;
/** The keys of two cells that lie side by side differ by this. */
const COLUMN = 65_537;
/** A cell's own comes first, since a near point is likeliest there. */
const CELLS_AROUND = [0, -1, 1, -COLUMN, COLUMN, -COLUMN - 1, -COLUMN + 1, COLUMN - 1, COLUMN + 1];

/** Points kept by cell, to ask what is near without looking at all of them. */
export class Neighbourhood {
  private readonly cells = new Map<number, GroundPoint[]>();
  private readonly ranks = new Map<number, number>();
  private readonly spiral: GroundPoint[] = [];

  /** Only points within `reach` are found. */
  constructor(private readonly reach: number) {}

  add(point: GroundPoint): void {
    const key = this.key(point, 0, 0);
    if (!this.cells.get(key)?.push(point)) this.cells.set(key, [point]);
  }

  near(point: GroundPoint): GroundPoint[] {
    const found: GroundPoint[] = [];
    for (let cell = 0; cell < 9; cell++) {
      for (const other of this.cells.get(this.key(point, (cell % 3) - 1, Math.floor(cell / 3) - 1)) ?? []) {
        if (other !== point && distance(other, point) < this.reach) found.push(other);
      }
    }
    return found;
  }

  /** Adds and returns a point near `wanted` that is out of reach of all others, and of those in `also`. */
  claimNear(wanted: GroundPoint, also?: Neighbourhood): GroundPoint {
    // Searches from one cell carry on along one spiral, so that a crowd does not cost its square.
    const cell = this.key(wanted, 0, 0);
    for (let rank = this.ranks.get(cell) ?? 0; ; rank++) {
      this.spiral[rank] ??= spiralPoint(rank);
      const [x, z] = this.spiral[rank];
      const point: GroundPoint = [wanted[0] + (x * this.reach) / 2, wanted[1] + (z * this.reach) / 2];
      if (this.hasNear(point) || also?.hasNear(point)) continue;
      this.ranks.set(cell, rank);
      this.add(point);
      return point;
    }
  }

  private hasNear(point: GroundPoint): boolean {
    const own = this.key(point, 0, 0);
    for (const step of CELLS_AROUND) {
      const others = this.cells.get(own + step);
      if (others) for (const other of others) if (distance(other, point) < this.reach) return true;
    }
    return false;
  }

  private key(point: GroundPoint, across: number, down: number): number {
    return (Math.floor(point[0] / this.reach) + across) * COLUMN + Math.floor(point[1] / this.reach) + down;
  }
}

/** Moves points until most are `gap` apart and none are much closer. */
export function spreadOut(points: GroundPoint[], gap: number): GroundPoint[] {
  const isFew = points.length <= MOST_PUSHED;
  if (isFew) pushApart(points, gap);
  const { centre } = boundsOf(points);
  const scale = isFew ? 1 : Math.max(1, (0.7 * gap * Math.sqrt(points.length)) / (reachFrom(centre, points) || 1));
  const taken = new Neighbourhood(gap * 0.8);
  return points.map(([x, z]) => taken.claimNear([x * scale, z * scale]));
}

function pushApart(points: GroundPoint[], gap: number): void {
  for (let round = 0, moved = true; moved && round < 30; round++) {
    moved = false;
    const neighbourhood = new Neighbourhood(gap * 0.98);
    for (const point of points) neighbourhood.add(point);
    for (const [at, point] of points.entries()) {
      for (const other of neighbourhood.near(point).slice(0, 8)) {
        const apart = distance(point, other);
        const away = apart > 1e-6 ? [(point[0] - other[0]) / apart, (point[1] - other[1]) / apart] : [cos(at), sin(at)];
        for (const axis of [0, 1]) {
          point[axis] += (away[axis] * (gap - apart)) / 2;
          other[axis] -= (away[axis] * (gap - apart)) / 2;
        }
        moved = true;
      }
    }
  }
}
