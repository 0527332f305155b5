import { WALL } from '../../maps/grid';
import type { CrowdModel } from '../../model/model';

/** Ground that is wider than this, in metres, is no passage. */
const WIDEST = 4;

/** A door or a stretch of corridor: a rectangle with walls along two sides. Its sizes are in metres. */
export interface Passage {
  /** Whether people go through it along the x axis. */
  isAlongX: boolean;
  width: number;
  length: number;
}

export interface Passages {
  all: Passage[];
  /** For each cell, 1 more than the index of the narrowest passage that it lies in, or 0. */
  byCell: Int32Array;
}

const known = new WeakMap<CrowdModel, Passages>();

export function passagesOf(model: CrowdModel): Passages {
  const passages = known.get(model) ?? findPassages(model);
  known.set(model, passages);
  return passages;
}

/** Cuts each row and column into runs of open cells. Equal runs that lie side by side make one passage. */
function findPassages({ grid, settings: { cellSize } }: CrowdModel): Passages {
  const all: Passage[] = [];
  const byCell = new Int32Array(grid.cells.length);
  for (const isAlongX of [true, false]) {
    const [lines, length] = isAlongX ? [grid.columns, grid.rows] : [grid.rows, grid.columns];
    const [lineStep, step] = isAlongX ? [1, grid.columns] : [grid.columns, 1];
    const lastFrom = new Map<number, { line: number; end: number; index: number }>();
    const addRun = (line: number, start: number, end: number): void => {
      const width = (end - start) * cellSize;
      const last = lastFrom.get(start);
      const index =
        last?.line === line - 1 && last.end === end ? last.index : all.push({ isAlongX, width, length: 0 }) - 1;
      all[index].length += cellSize;
      lastFrom.set(start, { line, end, index });
      for (let at = start; at < end; at++) {
        const cell = line * lineStep + at * step;
        if (byCell[cell] === 0 || all[byCell[cell] - 1].width > width) byCell[cell] = index + 1;
      }
    };
    for (let line = 0; line < lines; line++) {
      for (let start = 0, end = 0; end <= length; end++) {
        if (end < length && grid.cells[line * lineStep + end * step] !== WALL) continue;
        if (end > start && (end - start) * cellSize <= WIDEST) addRun(line, start, end);
        start = end + 1;
      }
    }
  }
  return { all, byCell };
}
