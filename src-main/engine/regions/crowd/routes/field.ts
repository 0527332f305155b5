import { IntegerHeap } from '../../../base/heap';
import { hypot } from '../../../base/maths';
import { AVOID, type CellArea, cellsIn, WALL } from '../maps/grid';
import { AVOID_COST, type CrowdTerrain, distanceToAreas, MOVE_LENGTH, MOVE_X, MOVE_Y } from './terrain';

/** It is a power of two, and more than any move can cost. */
const BUCKETS = 4096;

/** The cheapest ways from every cell to some areas. */
export class Field {
  /** The cost from each cell, including the charges for avoid cells. It is Infinity where there is no way. */
  readonly costs: Float32Array;
  /** The length of that way from each cell, in cells. */
  readonly lengths: Float32Array;

  constructor(
    readonly terrain: CrowdTerrain,
    readonly areas: readonly CellArea[],
  ) {
    const { cells, moves, offsets } = terrain;
    const costs = new Float32Array(cells.length).fill(Infinity);
    const lengths = terrain.hasAvoidCells ? costs.slice() : costs;
    // No move costs less than 1, so the cells whose costs have the same whole part can be settled in any order.
    const buckets: (number[] | undefined)[] = new Array(BUCKETS).fill(undefined);
    const wholes = new IntegerHeap();
    const reach = (cell: number, cost: number, length: number): void => {
      const whole = Math.floor(cost);
      const isListed = Math.floor(costs[cell]) === whole && whole > wholes.key;
      lengths[cell] = length;
      costs[cell] = cost;
      if (isListed) return;
      const slot = whole & (BUCKETS - 1);
      const bucket = buckets[slot];
      if (bucket) bucket.push(cell);
      else {
        buckets[slot] = [cell];
        wholes.push(whole, slot);
      }
    };
    this.costs = costs;
    this.lengths = lengths;
    for (const cell of cellsIn(terrain, areas)) if (cells[cell] !== WALL) reach(cell, 0, 0);
    while (wholes.size > 0) {
      const slot = wholes.pop();
      for (const cell of buckets[slot] as number[]) {
        if (costs[cell] < wholes.key) continue;
        const after = this.costOnEntering(cell);
        for (let move = 0; move < 8; move++) {
          if ((moves[cell] & (1 << move)) === 0) continue;
          const other = cell + offsets[move];
          const cost = Math.fround(after + MOVE_LENGTH[move]);
          if (cost < costs[other]) reach(other, cost, lengths[cell] + MOVE_LENGTH[move]);
        }
      }
      buckets[slot] = undefined;
    }
  }

  /**
   * Returns the next cell on the way, or the cell itself at the end or if there is no way. Ties go to the straightest
   * line.
   */
  next(cell: number): number {
    const { columns, moves, offsets } = this.terrain;
    if (this.costs[cell] === 0 || this.costs[cell] === Infinity) return cell;
    const column = cell % columns;
    const row = Math.floor(cell / columns);
    let best = cell;
    let least = Infinity;
    for (let move = 0; move < 8; move++) {
      const other = cell + offsets[move];
      if ((moves[cell] & (1 << move)) === 0 || this.costs[other] > this.costs[cell]) continue;
      if (!this.isOnTheWay(cell, other, MOVE_LENGTH[move])) continue;
      const line = MOVE_LENGTH[move] + distanceToAreas(this.areas, column + MOVE_X[move], row + MOVE_Y[move], hypot);
      if (line >= least) continue;
      best = other;
      least = line;
    }
    return best;
  }

  /** Whether a cheapest way from a cell passes another, which lies `length` from it over clear cells. */
  isOnTheWay(cell: number, other: number, length: number): boolean {
    return length + this.costOnEntering(other) <= this.costs[cell] * (1 + 1e-6) + 0.01;
  }

  /** Lists the cells of the way from a cell, starting with that cell. */
  wayFrom(cell: number): number[] {
    const way = [cell];
    for (
      let next = this.next(cell);
      next !== way[way.length - 1] && way.length < this.costs.length;
      next = this.next(next)
    ) {
      way.push(next);
    }
    return way;
  }

  private costOnEntering(cell: number): number {
    const cost = this.costs[cell];
    return cost > 0 && this.terrain.cells[cell] === AVOID ? cost + AVOID_COST : cost;
  }
}
