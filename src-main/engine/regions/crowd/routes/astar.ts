import { IntegerHeap } from '../../../base/heap';
import { AVOID, type CellArea } from '../maps/grid';
import { AVOID_COST, type CrowdTerrain, distanceToAreas, MOVE_LENGTH, octile } from './terrain';

export interface Path {
  /** The cells of the path, including its start and its end. */
  cells: number[];
  /** The length in cells. */
  length: number;
}

/** Lets the cell nearer to the goal win a tie. It is far below the difference between any two lengths. */
const EAGERNESS = 1 + 1e-10;

/** The cheapest way from a cell to any cell of the areas, if there is one. */
export function findPath(terrain: CrowdTerrain, start: number, goal: readonly CellArea[]): Path | undefined {
  const { columns, cells, moves, offsets } = terrain;
  const costs = new Float64Array(cells.length).fill(Infinity);
  const lastMove = new Uint8Array(cells.length);
  const isDone = new Uint8Array(cells.length);
  const estimate = (cell: number): number => distanceToAreas(goal, cell % columns, Math.floor(cell / columns), octile);
  const open = new IntegerHeap();
  costs[start] = 0;
  open.push(0, start);
  while (open.size > 0) {
    const cell = open.pop();
    if (isDone[cell]) continue;
    isDone[cell] = 1;
    if (estimate(cell) === 0) {
      const path: Path = { cells: [cell], length: 0 };
      for (let at = cell; at !== start; path.cells.push(at)) {
        path.length += MOVE_LENGTH[lastMove[at]];
        at -= offsets[lastMove[at]];
      }
      path.cells.reverse();
      return path;
    }
    const before = costs[cell] + (cells[cell] === AVOID && cell !== start ? AVOID_COST : 0);
    for (let move = 0; move < 8; move++) {
      const next = cell + offsets[move];
      const cost = before + MOVE_LENGTH[move];
      if ((moves[cell] & (1 << move)) === 0 || isDone[next] || cost >= costs[next]) continue;
      costs[next] = cost;
      lastMove[next] = move;
      open.push(cost + EAGERNESS * estimate(next), next);
    }
  }
  return undefined;
}
