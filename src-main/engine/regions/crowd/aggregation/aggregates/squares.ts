import { square } from '../../../../base/maths';
import { WALL } from '../../maps/grid';
import type { CrowdModel } from '../../model/model';

/** The approximate side of a square, in metres. The real side is a whole number of cells. */
const SIDE = 2;

/** The map in coarse squares, row by row. */
export interface Squares {
  side: number;
  columns: number;
  /** The area of each square that is not wall, in square metres. */
  rooms: Float32Array;
  /** The width of the narrowest passage in each square, in metres. */
  widths: Float32Array;
}

const known = new WeakMap<CrowdModel, Squares>();

export function squaresOf(model: CrowdModel): Squares {
  const squares = known.get(model) ?? measure(model);
  known.set(model, squares);
  return squares;
}

function measure({ grid, settings: { cellSize } }: CrowdModel): Squares {
  const across = Math.ceil(SIDE / cellSize);
  const columns = Math.ceil(grid.columns / across);
  const rooms = new Float32Array(columns * Math.ceil(grid.rows / across));
  const widths = new Float32Array(rooms.length).fill(Infinity);
  const squareOf = (cell: number): number =>
    Math.floor(cell / grid.columns / across) * columns + Math.floor((cell % grid.columns) / across);
  const measureLine = (first: number, step: number, length: number): void => {
    for (let start = 0, end = 0; end <= length; end++) {
      if (end < length && grid.cells[first + end * step] !== WALL) continue;
      for (let at = start; at < end; at++) {
        const square = squareOf(first + at * step);
        widths[square] = Math.min(widths[square], (end - start) * cellSize);
      }
      start = end + 1;
    }
  };
  for (let row = 0; row < grid.rows; row++) measureLine(row * grid.columns, 1, grid.columns);
  for (let column = 0; column < grid.columns; column++) measureLine(column, grid.columns, grid.rows);
  for (let cell = 0; cell < grid.cells.length; cell++)
    if (grid.cells[cell] !== WALL) rooms[squareOf(cell)] += square(cellSize);
  return { side: across * cellSize, columns, rooms, widths };
}
