import { square } from '../../../base/maths';
import { Random } from '../../../base/random';

/** The metres after which the pattern of markers repeats. */
export const TILE = 16;
/** The metres by which the stored tile overlaps the next, so that no disc of claims has to wrap. */
const MARGIN = 3.5;

/**
 * The markers of the whole ground, at no cost in its area. Each square of a fine lattice has one at a random spot, and
 * those of a row share their y, so that a body's markers are one run in each row. The square `[column, row]` of a tile
 * is at `(row + margin) * stride + column + margin`.
 */
export class Markers {
  /** The number of squares in a metre. */
  readonly scale: number;
  readonly margin: number;
  readonly stride: number;
  /** The markers' offsets from the tile's corner, in metres. There is an x for each square and a y for each row. */
  readonly x: Float64Array;
  readonly y: Float64Array;

  constructor(density: number) {
    const side = Math.round(TILE * Math.sqrt(density));
    this.scale = side / TILE;
    this.margin = Math.ceil(MARGIN * this.scale);
    this.stride = side + 2 * this.margin;
    this.x = new Float64Array(square(this.stride));
    this.y = new Float64Array(this.stride);
    for (let row = 0; row < this.stride; row++) {
      const random = new Random((row - this.margin + side) % side);
      this.y[row] = (row - this.margin + 0.3 + 0.4 * random.next()) / this.scale;
      const offsets = Array.from({ length: side }, () => random.next());
      for (let column = -this.margin; column < side + this.margin; column++) {
        this.x[row * this.stride + column + this.margin] = (column + offsets[(column + side) % side]) / this.scale;
      }
    }
  }

  /** Visits the markers in a rectangle, given in metres, and some just beyond it. */
  within(left: number, top: number, right: number, bottom: number, visit: (x: number, y: number) => void): void {
    const side = this.stride - 2 * this.margin;
    for (let row = Math.floor(top * this.scale); row < bottom * this.scale; row++) {
      for (let column = Math.floor(left * this.scale); column < right * this.scale; column++) {
        const line = (row % side) + this.margin;
        const index = line * this.stride + (column % side) + this.margin;
        visit(this.x[index] + TILE * Math.floor(column / side), this.y[line] + TILE * Math.floor(row / side));
      }
    }
  }
}
