import { square } from '../../../../base/maths';
import { WALL } from '../../maps/grid';
import type { CrowdModel } from '../../model/model';

/** The approximate side of a square, in metres. The real side is a whole number of cells. */
const SIDE = 2;

/** The map in coarse squares, row by row, with a rim of one square that lies off the map. */
export interface Squares {
  side: number;
  columns: number;
  rows: number;
  /** The area of each square that is not wall, in square metres. */
  rooms: Float32Array;
}

const known = new WeakMap<CrowdModel, Squares>();

export function squaresOf(model: CrowdModel): Squares {
  const squares = known.get(model) ?? measure(model);
  known.set(model, squares);
  return squares;
}

function measure({ grid, settings: { cellSize } }: CrowdModel): Squares {
  const across = Math.ceil(SIDE / cellSize);
  const [columns, rows] = [grid.columns, grid.rows].map((cells) => Math.ceil(cells / across) + 2);
  const rooms = new Float32Array(columns * rows);
  for (let row = 0, cell = 0; row < grid.rows; row++) {
    const first = (Math.floor(row / across) + 1) * columns + 1;
    for (let column = 0; column < grid.columns; column++, cell++)
      if (grid.cells[cell] !== WALL) rooms[first + Math.floor(column / across)] += square(cellSize);
  }
  return { side: across * cellSize, columns, rows, rooms };
}
