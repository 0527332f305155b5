import { AVOID, type CellArea, type CellGrid, isWall, WALL } from '../maps/grid';

/** The eight moves; the first four are straight. */
export const MOVE_X = [1, 0, -1, 0, 1, -1, -1, 1];
export const MOVE_Y = [0, 1, 0, -1, 1, 1, -1, -1];
export const MOVE_LENGTH = MOVE_X.map((_, move) => (move < 4 ? 1 : Math.SQRT2));
/** In cells: a route enters an avoid cell only to save a longer detour than this. */
export const AVOID_COST = 1000;

const ALL_MOVES = 255;

/** The map as some groups see it. The areas that are closed to them count as walls. */
export class CrowdTerrain implements CellGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cells: Uint8Array;
  /** For each cell, a bit for each move that is open. No move cuts the corner of a wall. */
  readonly moves: Uint8Array;
  /** What each move adds to a cell's index. */
  readonly offsets: number[];
  readonly hasAvoidCells: boolean;
  private regions: Int32Array | undefined;

  constructor(grid: CellGrid, closed: readonly CellArea[] = []) {
    const { columns, rows } = grid;
    const cells = grid.cells.slice();
    for (const [left, top, right, bottom] of closed) {
      for (let row = top; row <= bottom; row++) cells.fill(WALL, row * columns + left, row * columns + right + 1);
    }
    this.columns = columns;
    this.rows = rows;
    this.cells = cells;
    this.offsets = MOVE_X.map((dx, move) => dx + MOVE_Y[move] * columns);
    this.hasAvoidCells = cells.includes(AVOID);
    this.moves = new Uint8Array(cells.length);
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        if (cells[cell] === WALL) continue;
        let open = 0;
        for (let move = 0; move < 8; move++) {
          const sides = move < 4 ? 0 : (1 << (move - 4)) | (1 << ((move - 3) & 3));
          if ((open & sides) === sides && !isWall(this, column + MOVE_X[move], row + MOVE_Y[move])) open |= 1 << move;
        }
        this.moves[cell] = open;
      }
    }
  }

  touchesWall(cell: number): boolean {
    return this.moves[cell] !== ALL_MOVES;
  }

  /** Two cells have the same region where a way joins them. A wall has 0. */
  regionOf(cell: number): number {
    this.regions ??= this.findRegions();
    return this.regions[cell];
  }

  /** Whether `accepts` holds for each cell after the first that the line between two centres touches. */
  allAlong(from: number, to: number, accepts: (cell: number) => boolean): boolean {
    const { columns } = this;
    const dx = (to % columns) - (from % columns);
    const dy = Math.floor(to / columns) - Math.floor(from / columns);
    const [across, down, stepX, stepY] = [Math.abs(dx), Math.abs(dy), Math.sign(dx), Math.sign(dy) * columns];
    for (let cell = from, lead = across - down; cell !== to; ) {
      if (lead === 0 && !(accepts(cell + stepX) && accepts(cell + stepY))) return false;
      const [goesAcross, goesDown] = [lead >= 0, lead <= 0];
      cell += (goesAcross ? stepX : 0) + (goesDown ? stepY : 0);
      lead += (goesDown ? 2 * across : 0) - (goesAcross ? 2 * down : 0);
      if (!accepts(cell)) return false;
    }
    return true;
  }

  sees(from: number, to: number): boolean {
    return this.allAlong(from, to, (cell) => this.cells[cell] !== WALL);
  }

  private findRegions(): Int32Array {
    const { cells, moves, offsets } = this;
    const regions = new Int32Array(cells.length);
    const waiting = new Int32Array(cells.length);
    for (let first = 0; first < cells.length; first++) {
      if (cells[first] === WALL || regions[first] !== 0) continue;
      regions[first] = first + 1;
      waiting[0] = first;
      for (let count = 1; count > 0; ) {
        const cell = waiting[--count];
        for (let move = 0; move < 4; move++) {
          const next = cell + offsets[move];
          if ((moves[cell] & (1 << move)) === 0 || regions[next] !== 0) continue;
          regions[next] = first + 1;
          waiting[count++] = next;
        }
      }
    }
    return regions;
  }
}

/** The length of the shortest way over free ground, in cells. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

/** Returns the distance from a cell to the nearest of some areas, ignoring whatever lies between. */
export function distanceToAreas(
  areas: readonly CellArea[],
  column: number,
  row: number,
  measure: (dx: number, dy: number) => number,
): number {
  let least = Infinity;
  for (const area of areas) {
    const dx = Math.max(area[0] - column, column - area[2], 0);
    least = Math.min(least, measure(dx, Math.max(area[1] - row, row - area[3], 0)));
  }
  return least;
}
