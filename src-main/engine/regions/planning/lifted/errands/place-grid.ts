import type { Point, Sight } from '../../../observer';

/** A cell of the grid holds about so many places. */
const PLACES_PER_CELL = 16;

/** Finds the places within range of some observers. */
export class PlaceGrid {
  /** The places, ordered by their cells, with their coordinates. */
  private readonly places: Int32Array;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  /** For each cell, row by row, the index of its first place. */
  private readonly firsts: Int32Array;
  private readonly left: number;
  private readonly top: number;
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(points: readonly { place: number; at: Readonly<Point> }[]) {
    const bounds = [0, 1].map((axis) => ({
      least: points.reduce((least, { at }) => Math.min(least, at[axis]), points[0]?.at[axis] ?? 0),
      most: points.reduce((most, { at }) => Math.max(most, at[axis]), points[0]?.at[axis] ?? 0),
    }));
    const [width, height] = bounds.map(({ least, most }) => most - least);
    this.left = bounds[0].least;
    this.top = bounds[1].least;
    this.side = Math.max(width, height, 1) / Math.ceil(Math.sqrt(points.length / PLACES_PER_CELL) || 1);
    this.columns = Math.floor(width / this.side) + 1;
    this.rows = Math.floor(height / this.side) + 1;
    const cells = points.map(({ at: [x, y] }) => this.rowOf(y) * this.columns + this.columnOf(x));
    const order = Int32Array.from(points.keys()).sort((one, other) => cells[one] - cells[other] || one - other);
    this.places = order.map((index) => points[index].place);
    this.xs = Float64Array.from(order, (index) => points[index].at[0]);
    this.ys = Float64Array.from(order, (index) => points[index].at[1]);
    this.firsts = new Int32Array(this.columns * this.rows + 1);
    for (const cell of cells) this.firsts[cell + 1]++;
    for (let cell = 1; cell < this.firsts.length; cell++) this.firsts[cell] += this.firsts[cell - 1];
  }

  /**
   * Lists the places within range. One that several observers have in range is listed for each. With `isRanked`, the
   * nearest for their observer's range come first.
   */
  within(sights: readonly Sight[], isRanked: boolean): number[] {
    const { xs, ys, firsts, columns } = this;
    const found: number[] = [];
    const ranks: number[] = [];
    for (const { at, range } of sights) {
      const [x, y] = at;
      const [firstColumn, lastColumn] = [this.columnOf(x - range), this.columnOf(x + range)];
      for (let row = this.rowOf(y - range), last = this.rowOf(y + range); row <= last; row++) {
        const end = firsts[row * columns + lastColumn + 1];
        for (let index = firsts[row * columns + firstColumn]; index < end; index++) {
          const square = (xs[index] - x) * (xs[index] - x) + (ys[index] - y) * (ys[index] - y);
          if (square > range * range) continue;
          found.push(this.places[index]);
          if (isRanked) ranks.push(square === 0 ? 0 : square / (range * range));
        }
      }
    }
    if (!isRanked) return found;
    return [...found.keys()].sort((one, other) => ranks[one] - ranks[other]).map((index) => found[index]);
  }

  private columnOf(x: number): number {
    return Math.min(Math.max(Math.floor((x - this.left) / this.side), 0), this.columns - 1);
  }

  private rowOf(y: number): number {
    return Math.min(Math.max(Math.floor((y - this.top) / this.side), 0), this.rows - 1);
  }
}
