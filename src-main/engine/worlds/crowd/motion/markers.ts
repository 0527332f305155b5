import { Random } from '../../random';

/** The metres after which the pattern of markers repeats. */
export const TILE = 16;
/** The metres by which the stored tile overlaps the next, so that no disc of claims has to wrap. */
const MARGIN = 3.5;

/**
 * The markers of the whole ground, at no cost in its area: one at a random spot in each square of a fine lattice. The
 * square `[column, row]` of a tile is at `(row + margin) * stride + column + margin`.
 */
export class Markers {
  /** Squares to a metre. */
  readonly scale: number;
  readonly margin: number;
  readonly stride: number;
  /** Metres from the tile's corner. */
  readonly x: Float64Array;
  readonly y: Float64Array;

  constructor(density: number) {
    const side = Math.round(TILE * Math.sqrt(density));
    this.scale = side / TILE;
    this.margin = Math.ceil(MARGIN * this.scale);
    this.stride = side + 2 * this.margin;
    this.x = new Float64Array(this.stride ** 2);
    this.y = new Float64Array(this.stride ** 2);
    for (let index = 0; index < this.x.length; index++) {
      const [column, row] = [(index % this.stride) - this.margin, Math.floor(index / this.stride) - this.margin];
      const random = new Random((column + side) % side, (row + side) % side);
      this.x[index] = (column + random.next()) / this.scale;
      this.y[index] = (row + random.next()) / this.scale;
    }
  }

  /** Visits those of a rectangle in metres, and some just beyond it. */
  within(left: number, top: number, right: number, bottom: number, visit: (x: number, y: number) => void): void {
    const side = this.stride - 2 * this.margin;
    for (let row = Math.floor(top * this.scale); row < bottom * this.scale; row++) {
      for (let column = Math.floor(left * this.scale); column < right * this.scale; column++) {
        const index = ((row % side) + this.margin) * this.stride + (column % side) + this.margin;
        visit(this.x[index] + TILE * Math.floor(column / side), this.y[index] + TILE * Math.floor(row / side));
      }
    }
  }
}
