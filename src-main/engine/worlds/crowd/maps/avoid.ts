import { AVOID, CLEAR, type Grid, isWall, WALL } from './grid';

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
export function proposeAvoidCells(grid: Grid, kept: Iterable<number> = []): number[] {
  const { columns, rows } = grid;
  const cells = grid.cells.slice();
  const spared = new Set(kept);
  const kindAt = (column: number, row: number): number =>
    column < 0 || row < 0 || column >= columns || row >= rows ? WALL : cells[row * columns + column];
  const proposed: number[] = [];
  // Those with a wall at a side go first: they are the door posts, and the cells at a corner may be needed for a turn.
  for (const stride of [2, 1]) {
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] !== CLEAR || spared.has(cell)) continue;
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      if (!RING.some(([dx, dy], index) => index % stride === 0 && isWall(grid, column + dx, row + dy))) continue;
      if (!isDispensable(RING.map(([dx, dy]) => kindAt(column + dx, row + dy) === CLEAR))) continue;
      cells[cell] = AVOID;
      proposed.push(cell);
    }
  }
  return proposed.sort((first, second) => first - second);
}

/** Whether the clear cells at the sides are at least two, and all joined through the ring. The end of a lane stays. */
function isDispensable(clear: boolean[]): boolean {
  let sides = 0;
  let joins = 0;
  for (let index = 0; index < 8; index += 2) {
    if (!clear[index]) continue;
    sides++;
    if (clear[index + 1] && clear[(index + 2) % 8]) joins++;
  }
  return sides >= 2 && sides - joins <= 1;
}
