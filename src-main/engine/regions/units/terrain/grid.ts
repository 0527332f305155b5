const MAX_CELLS = 1 << 18;

/** Square cells over the map, numbered row by row. What lies outside counts to the nearest cell. */
export class UnitGrid {
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  readonly count: number;
  private readonly perMetre: number;

  /** The cells are larger than asked where there would be too many. */
  constructor([width, height]: readonly [number, number], side: number) {
    this.side = Math.max(side, Math.sqrt((width * height) / MAX_CELLS));
    this.perMetre = 1 / this.side;
    this.columns = Math.ceil(width / this.side);
    this.rows = Math.ceil(height / this.side);
    this.count = this.columns * this.rows;
  }

  column(x: number): number {
    return Math.max(Math.min((x * this.perMetre) | 0, this.columns - 1), 0);
  }

  row(y: number): number {
    return Math.max(Math.min((y * this.perMetre) | 0, this.rows - 1), 0);
  }

  cellAt(x: number, y: number): number {
    return this.row(y) * this.columns + this.column(x);
  }

  left(cell: number): number {
    return (cell % this.columns) * this.side;
  }

  top(cell: number): number {
    return Math.floor(cell / this.columns) * this.side;
  }

  cellsWithin(left: number, top: number, right: number, bottom: number): number[] {
    const cells: number[] = [];
    const [first, last] = [this.column(left), this.column(right)];
    for (let row = this.row(top), end = this.row(bottom); row <= end; row++) {
      for (let column = first; column <= last; column++) cells.push(row * this.columns + column);
    }
    return cells;
  }

  cellsAround(x: number, y: number, reach: number): number[] {
    return this.cellsWithin(x - reach, y - reach, x + reach, y + reach);
  }
}
