import type { Point } from '../../observer';
import { isWall } from '../maps/grid';
import type { CrowdTerrain } from '../routes/terrain';
import { type Markers, TILE } from './markers';

export const MAX_NEIGHBOURS = 2048;

/**
 * The markers of one body at a time: those within its reach that are nearer to it than to any neighbour. They fill a
 * convex region, so no marker is tested: each row is cut by the borders, which are lines x = start - slope * y in
 * metres from the body. Borders on the right fill `starts` and `slopes` from the front, and the others from the back.
 */
export class MarkerClaims {
  /** The weighted mean offset of the markers, after `weigh`. */
  pullX = 0.5;
  pullY = 0.5;
  private rights = 0;
  private lefts = MAX_NEIGHBOURS;
  private readonly starts = new Float64Array(MAX_NEIGHBOURS);
  private readonly slopes = new Float64Array(MAX_NEIGHBOURS);

  constructor(
    private readonly markers: Markers,
    private readonly cellSize: number,
  ) {}

  clear(): void {
    this.rights = 0;
    this.lefts = MAX_NEIGHBOURS;
  }

  /** Gives up the markers that are nearer to the neighbour at an offset. */
  yieldTo(dx: number, dy: number): void {
    const isRight = +(dx >= 0);
    const scale = 1 / (dx + (2 * isRight - 1) * 1e-7);
    this.lefts -= 1 - isRight;
    const at = this.lefts + isRight * (this.rights - this.lefts);
    this.rights += isRight;
    this.starts[at] = 0.5 * (dx * dx + dy * dy) * scale;
    this.slopes[at] = dy * scale;
  }

  /**
   * A marker at offset d and angle θ to the unit vector `ahead` weighs (1 + cos θ) / (1 + |d|). There are none in the
   * walls of `terrain`, which is given where a wall may be within reach. `listed` gets the markers.
   */
  weigh(
    atX: number,
    atY: number,
    reach: number,
    aheadX: number,
    aheadY: number,
    terrain?: CrowdTerrain,
    listed?: Point[],
  ): void {
    const { starts, slopes, rights, lefts, cellSize } = this;
    const { x: markerX, y: markerY, scale, margin, stride } = this.markers;
    const tileX = atX - TILE * Math.floor(atX / TILE);
    const tileY = atY - TILE * Math.floor(atY / TILE);
    const bottom = ((tileY + reach) * scale + margin) | 0;
    let total = 1e-9;
    let sumX = 0;
    let sumY = 0;
    for (let row = ((tileY - reach) * scale + margin) | 0; row <= bottom; row++) {
      const dy = markerY[row] - tileY;
      const chord = reach * reach - dy * dy;
      if (chord <= 0) continue;
      let high = Math.sqrt(chord);
      let low = -high;
      // This takes the lesser and the greater of two numbers without a branch that the processor would have to predict.
      for (let border = 0; border < rights; border++) {
        const cut = starts[border] - slopes[border] * dy;
        high = 0.5 * (high + cut - Math.abs(high - cut));
      }
      for (let border = lefts; border < MAX_NEIGHBOURS; border++) {
        const cut = starts[border] - slopes[border] * dy;
        low = 0.5 * (low + cut + Math.abs(low - cut));
      }
      if (low >= high) continue;
      let first = row * stride + (((tileX + low) * scale + margin) | 0);
      let last = row * stride + (((tileX + high) * scale + margin) | 0);
      first += +(markerX[first] < tileX + low);
      last -= +(markerX[last] > tileX + high);
      const across = dy * dy + 1e-12;
      const down = dy * aheadY;
      let rowTotal = 0;
      for (let marker = first; marker <= last; marker++) {
        const dx = markerX[marker] - tileX;
        if (terrain !== undefined) {
          if (isWall(terrain, Math.floor((atX + dx) / cellSize), Math.floor((atY + dy) / cellSize))) continue;
          listed?.push([atX + dx, atY + dy]);
        }
        const squared = dx * dx + across;
        const distance = Math.sqrt(squared);
        const weight = (distance + dx * aheadX + down) / (distance + squared);
        rowTotal += weight;
        sumX += weight * dx;
      }
      total += rowTotal;
      sumY += rowTotal * dy;
    }
    this.pullX = sumX / total;
    this.pullY = sumY / total;
  }
}
