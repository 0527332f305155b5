import { isWall } from '../maps/grid';
import type { CrowdTerrain } from '../routes/terrain';

/** More than the smallest bodies that fit within two of the longest steps. */
const MAX_LIMITS = 512;

/**
 * Limits the step of one body. Each limit is a unit vector and a gap, and a step may go at most the gap in that
 * direction. Standing still is always allowed.
 */
export class WallClearance {
  /** The allowed step, after `allow`. */
  stepX = 0.5;
  stepY = 0.5;
  private count = 0;
  private readonly x = new Float64Array(MAX_LIMITS);
  private readonly y = new Float64Array(MAX_LIMITS);
  private readonly gap = new Float64Array(MAX_LIMITS);

  clear(): void {
    this.count = 0;
  }

  limit(towardX: number, towardY: number, gap: number): void {
    this.x[this.count] = towardX;
    this.y[this.count] = towardY;
    this.gap[this.count++] = Math.max(gap, 0);
  }

  /** Keeps a body's radius from the walls around its cell. */
  limitByWalls(terrain: CrowdTerrain, cellSize: number, atX: number, atY: number, radius: number): void {
    const column = Math.floor(atX / cellSize);
    const row = Math.floor(atY / cellSize);
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        if (!isWall(terrain, column + across, row + down)) continue;
        // The corner of a flat wall's next cell would snag a body that slides along it.
        const isCorner = across !== 0 && down !== 0;
        if (isCorner && (isWall(terrain, column + across, row) || isWall(terrain, column, row + down))) continue;
        const dx = across === 0 ? 0 : (column + (across + 1) / 2) * cellSize - atX;
        const dy = down === 0 ? 0 : (row + (down + 1) / 2) * cellSize - atY;
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance > 0) this.limit(dx / distance, dy / distance, distance - radius);
        else this.limit(across, down, 0);
      }
    }
  }

  /** Finds the allowed step nearest to a wanted one. Where it breaks a limit, the best lies on that limit's edge. */
  allow(wantedX: number, wantedY: number): void {
    const { x, y, gap, count } = this;
    let stepX = wantedX;
    let stepY = wantedY;
    for (let limit = 0; limit < count; limit++) {
      if (stepX * x[limit] + stepY * y[limit] <= gap[limit]) continue;
      let low = -Infinity;
      let high = Infinity;
      for (let earlier = 0; earlier < limit; earlier++) {
        const slope = x[limit] * y[earlier] - y[limit] * x[earlier];
        const room = gap[earlier] - gap[limit] * (x[limit] * x[earlier] + y[limit] * y[earlier]);
        if (slope > 1e-9) high = Math.min(high, room / slope);
        else if (slope < -1e-9) low = Math.max(low, room / slope);
      }
      const along = Math.min(Math.max(wantedY * x[limit] - wantedX * y[limit], low), high);
      stepX = gap[limit] * x[limit] - along * y[limit];
      stepY = gap[limit] * y[limit] + along * x[limit];
    }
    this.stepX = stepX;
    this.stepY = stepY;
  }
}
