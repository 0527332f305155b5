import { isWall } from '../maps/grid';
import type { Terrain } from '../routes/terrain';
import { type Markers, TILE } from './markers';

/** Neighbours within this many metres are asked first, since they take most of the markers. */
const CLOSE = 0.9;

/**
 * The markers of one body at a time: those within its reach that are nearer to it than to any neighbour. The first
 * `count` entries of `x` and `y` are their offsets from the body. Each pass packs the ones that stay, without a branch.
 */
export class Claims {
  count = 0;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The weighted mean offset, after `weigh`. */
  pullX = 0.5;
  pullY = 0.5;

  constructor(
    private readonly markers: Markers,
    longestReach: number,
  ) {
    const most = Math.ceil(2 * longestReach * markers.scale + 2) ** 2;
    this.x = new Float64Array(most);
    this.y = new Float64Array(most);
  }

  gather(atX: number, atY: number, reach: number): void {
    const { x, y } = this;
    const { x: markerX, y: markerY, scale, margin, stride } = this.markers;
    const tileX = atX - TILE * Math.floor(atX / TILE);
    const tileY = atY - TILE * Math.floor(atY / TILE);
    const left = ((tileX - reach) * scale + margin) | 0;
    const right = ((tileX + reach) * scale + margin) | 0;
    const bottom = ((tileY + reach) * scale + margin) | 0;
    const limit = reach * reach;
    let count = 0;
    for (let row = ((tileY - reach) * scale + margin) | 0; row <= bottom; row++) {
      for (let marker = row * stride + left, last = row * stride + right; marker <= last; marker++) {
        const dx = markerX[marker] - tileX;
        const dy = markerY[marker] - tileY;
        x[count] = dx;
        y[count] = dy;
        count += +(dx * dx + dy * dy < limit);
      }
    }
    this.count = count;
  }

  /** The neighbours are given by their offsets. */
  yieldTo(otherX: Float64Array, otherY: Float64Array, others: number): void {
    let close = 0;
    for (let other = 0; other < others; other++) {
      if (otherX[other] * otherX[other] + otherY[other] * otherY[other] >= CLOSE * CLOSE) continue;
      this.yieldToOne(otherX[other], otherY[other]);
      close++;
    }
    const contested = close > 2 ? 4 * this.farthestSquared() : Infinity;
    for (let other = 0; other < others; other++) {
      const squared = otherX[other] * otherX[other] + otherY[other] * otherY[other];
      if (squared >= CLOSE * CLOSE && squared < contested) this.yieldToOne(otherX[other], otherY[other]);
    }
  }

  /** There are no markers inside a wall. */
  yieldToWalls(terrain: Terrain, cellSize: number, atX: number, atY: number): void {
    const { x, y } = this;
    const scale = 1 / cellSize;
    let kept = 0;
    for (let marker = 0; marker < this.count; marker++) {
      if (isWall(terrain, Math.floor((atX + x[marker]) * scale), Math.floor((atY + y[marker]) * scale))) continue;
      x[kept] = x[marker];
      y[kept++] = y[marker];
    }
    this.count = kept;
  }

  /** A marker at offset d and angle θ to the unit vector `ahead` weighs (1 + cos θ) / (1 + |d|). */
  weigh(aheadX: number, aheadY: number): void {
    const { x, y, count } = this;
    let total = 1e-9;
    let sumX = 0;
    let sumY = 0;
    for (let marker = 0; marker < count; marker++) {
      const dx = x[marker];
      const dy = y[marker];
      const squared = dx * dx + dy * dy + 1e-12;
      const distance = Math.sqrt(squared);
      const weight = (distance + dx * aheadX + dy * aheadY) / (distance + squared);
      total += weight;
      sumX += weight * dx;
      sumY += weight * dy;
    }
    this.pullX = sumX / total;
    this.pullY = sumY / total;
  }

  private yieldToOne(otherX: number, otherY: number): void {
    const { x, y, count } = this;
    const border = (otherX * otherX + otherY * otherY) / 2;
    let kept = 0;
    for (let marker = 0; marker < count; marker++) {
      const dx = x[marker];
      const dy = y[marker];
      x[kept] = dx;
      y[kept] = dy;
      kept += +(dx * otherX + dy * otherY < border);
    }
    this.count = kept;
  }

  private farthestSquared(): number {
    const { x, y, count } = this;
    let most = 0;
    for (let marker = 0; marker < count; marker++) most = Math.max(most, x[marker] * x[marker] + y[marker] * y[marker]);
    return most;
  }
}
