/** Reads houses, water, doors and stalls from the cells of a crowd map. They are only drawn, and change no run. */

import { Random } from '../../base/random';
import { areaOf, type CellArea, type CellGrid, cellsIn, WALL } from '../../regions/crowd/maps/grid';
import type { CrowdModel } from '../../regions/crowd/model/model';

export const [OPEN, LOW, HIGH] = [0, 1, 2];
/** A block of walls is cut into houses whose sides are about this many metres long. */
const LOT_METRES = { least: 7, most: 12 };
/** An area of low walls that is at least this many metres across both ways is water. */
const WATER_METRES = 4;

/** The four sides of a cell: the step to its neighbour, and that direction in degrees. */
const SIDES = [
  [0, 1, 90],
  [0, -1, 270],
  [1, 0, 0],
  [-1, 0, 180],
] as const;

export function floorOf({ grid, settings }: CrowdModel): CellGrid {
  const cells = grid.cells.map((cell) => (cell === WALL ? HIGH : OPEN));
  for (const cell of cellsOfAll(grid, settings.aggregation.lowWalls.map(areaOf)))
    if (cells[cell] === HIGH) cells[cell] = LOW;
  return { ...grid, cells };
}

export function cellsOfAll(grid: CellGrid, areas: CellArea[]): Iterable<number> {
  return areas.length > 0 ? cellsIn(grid, areas) : [];
}

export function isWater([left, top, right, bottom]: CellArea, cellSize: number): boolean {
  return (Math.min(right - left, bottom - top) + 1) * cellSize >= WATER_METRES;
}

/** Covers the cells of one kind with rectangles that do not overlap. `sideOf` gives the wanted length of a side. */
export function rectanglesOf(floor: CellGrid, kind: number, sideOf = () => Number.POSITIVE_INFINITY): CellArea[] {
  const { columns, rows } = floor;
  const isLeft = floor.cells.map((cell) => Number(cell === kind));
  const areas: CellArea[] = [];
  // A side that would leave only a sliver takes that too.
  const lengthOf = (has: (step: number) => boolean): number => {
    const wanted = sideOf();
    let length = 1;
    while (length <= wanted * 1.5 && has(length)) length++;
    return length <= wanted * 1.5 ? length : wanted;
  };
  for (let cell = 0; cell < isLeft.length; cell++) {
    if (!isLeft[cell]) continue;
    const [left, top] = [cell % columns, Math.floor(cell / columns)];
    const width = lengthOf((step) => left + step < columns && isLeft[cell + step] === 1);
    const rowAt = (step: number): Uint8Array => isLeft.subarray(cell + step * columns, cell + step * columns + width);
    const depth = lengthOf((step) => top + step < rows && !rowAt(step).includes(0));
    for (let step = 0; step < depth; step++) rowAt(step).fill(0);
    areas.push([left, top, left + width - 1, top + depth - 1]);
  }
  return areas;
}

export function lotsOf(floor: CellGrid, cellSize: number): CellArea[] {
  const random = new Random(floor.columns, floor.rows);
  const { least, most } = LOT_METRES;
  return rectanglesOf(floor, HIGH, () => Math.max(Math.round((least + random.next() * (most - least)) / cellSize), 1));
}

/** The side of an area along which most cells border on a wall that hides, and those cells. It may have none. */
export function wallBeside(
  floor: CellGrid,
  area: CellArea,
): { step: readonly number[]; degrees: number; cells: number[] } {
  const { columns, rows, cells } = floor;
  const sides = SIDES.map(([across, down, degrees]) => ({
    step: [across, down],
    degrees,
    cells: Array.from(cellsIn(floor, [area])).filter((cell) => {
      const [column, row] = [(cell % columns) + across, Math.floor(cell / columns) + down];
      const isOnMap = column >= 0 && row >= 0 && column < columns && row < rows;
      return cells[cell] === OPEN && isOnMap && cells[row * columns + column] === HIGH;
    }),
  }));
  return sides.reduce((best, side) => (side.cells.length > best.cells.length ? side : best));
}
