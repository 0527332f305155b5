import { NONE } from '../../../base/events/event-queue';
import { square } from '../../../base/maths';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { UnitGrid } from '../terrain/grid';

/** The units whose place is exact, by cell: those that stand, and those that the accurate model moves. */
export class Occupancy {
  /** Where `gather` leaves its units. */
  readonly found: Int32Array;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly cells: Int32Array;

  constructor(
    private readonly grid: UnitGrid,
    private readonly x: Float64Array,
    private readonly y: Float64Array,
  ) {
    this.heads = new Int32Array(grid.count).fill(NONE);
    this.links = new Int32Array(x.length);
    this.cells = new Int32Array(x.length).fill(NONE);
    this.found = new Int32Array(x.length);
  }

  /** Adds a unit, or follows it to where it is now. */
  place(id: number): void {
    const cell = this.grid.cellAt(this.x[id], this.y[id]);
    if (cell === this.cells[id]) return;
    this.remove(id);
    this.cells[id] = cell;
    this.links[id] = this.heads[cell];
    this.heads[cell] = id;
  }

  remove(id: number): void {
    const { heads, links } = this;
    const cell = this.cells[id];
    if (cell === NONE) return;
    this.cells[id] = NONE;
    if (heads[cell] === id) heads[cell] = links[id];
    else {
      let previous = heads[cell];
      while (links[previous] !== id) previous = links[previous];
      links[previous] = links[id];
    }
  }

  /** Finds the units within a rectangle, puts them in `found`, and returns how many there are. */
  gather(left: number, top: number, right: number, bottom: number): number {
    const { grid, heads, links, found, x, y } = this;
    const first = grid.column(left);
    const last = grid.column(right);
    let count = 0;
    for (let row = grid.row(top), end = grid.row(bottom); row <= end; row++) {
      for (let column = first; column <= last; column++) {
        for (let id = heads[row * grid.columns + column]; id !== NONE; id = links[id]) {
          if (x[id] >= left && x[id] <= right && y[id] >= top && y[id] <= bottom) found[count++] = id;
        }
      }
    }
    return count;
  }

  gatherAround(x: number, y: number, reach: number): number {
    return this.gather(x - reach, y - reach, x + reach, y + reach);
  }

  /** A unit other than `self` that is closer to a point than `reach`, or NONE. */
  anyNear(x: number, y: number, reach: number, self: number): number {
    for (let index = this.gatherAround(x, y, reach) - 1; index >= 0; index--) {
      const id = this.found[index];
      if (id !== self && square(this.x[id] - x) + square(this.y[id] - y) < reach * reach) return id;
    }
    return NONE;
  }

  snapshot() {
    const { heads, links, cells } = this;
    return { heads, links, cells };
  }

  restore({ heads, links, cells }: SnapshotOf<Occupancy>): void {
    this.heads.set(heads);
    this.links.set(links);
    this.cells.set(cells);
  }
}
