import { AVOID, type CellGrid, CLEAR, isWall, WALL } from './grid';

/** The ring around a cell, in order; even entries share a side with it. */
const RING = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/**
 * Proposes the clear cells along walls, where bodies get caught, so that routes keep off walls and take the middle of
 * doors. A cell is left clear where the clear cells around it would otherwise be parted, so no route is lost, and so
 * is each of `kept`.
 */
export function proposeAvoidCells(grid: CellGrid, kept: Iterable<number> = []): number[] {
  const { columns, rows } = grid;
  const cells = grid.cells.slice();
  const spared = new Set(kept);
  const kindAt = (column: number, row: number): number =>
    column < 0 || row < 0 || column >= columns || row >= rows ? WALL : cells[row * columns + column];
  const ringOf = (cell: number): number[] =>
    RING.map(([dx, dy]) => kindAt((cell % columns) + dx, Math.floor(cell / columns) + dy));
  const candidates: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    if (cells[cell] !== CLEAR || spared.has(cell)) continue;
    if (RING.some(([dx, dy]) => isWall(grid, column + dx, row + dy))) candidates.push(cell);
  }
  // Those with a wall at a side go first, since the cells at a corner may be needed for a turn. A cell that is taken
  // can free its neighbours, which are looked at again.
  const hasWallAtSide = (cell: number): boolean => ringOf(cell).some((kind, index) => index % 2 === 0 && kind === WALL);
  const waiting = [...candidates.filter(hasWallAtSide), ...candidates];
  const isCandidate = new Set(candidates);
  for (const cell of waiting) {
    if (cells[cell] !== CLEAR || !isDispensable(ringOf(cell))) continue;
    cells[cell] = AVOID;
    for (const side of [1, columns, -1, -columns]) if (isCandidate.has(cell + side)) waiting.push(cell + side);
  }
  return candidates.filter((cell) => cells[cell] === AVOID);
}

/** Whether the clear cells at the sides are all joined through the ring. The end of a lane between walls stays. */
function isDispensable(ring: number[]): boolean {
  let sides = 0;
  let joins = 0;
  let walls = 0;
  for (let index = 0; index < 8; index += 2) {
    if (ring[index] === WALL) walls++;
    if (ring[index] !== CLEAR) continue;
    sides++;
    if (ring[index + 1] === CLEAR && ring[(index + 2) % 8] === CLEAR) joins++;
  }
  return sides > 0 && walls < 3 && sides - joins <= 1;
}
