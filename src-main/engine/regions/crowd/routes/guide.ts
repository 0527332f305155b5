import { CLEAR } from '../maps/grid';
import type { Field } from './field';
import { octile } from './terrain';

const MAX_LOOKAHEAD = 64;

/**
 * Says where to head from each cell on one leg of a route. That is the next waypoint if it is in sight and on the way.
 * People who were pushed off the route, or began elsewhere, take the cheapest way from where they are, thinned in the
 * same way.
 */
export class Guide {
  /** For each cell, 0 until it is asked for. Then it is twice the aim plus 2, and 1 more if the way there is wide. */
  private readonly aims: Int32Array;

  constructor(
    readonly field: Field,
    private readonly freedom: number,
    private readonly waypoints: readonly number[] = [],
  ) {
    this.aims = new Int32Array(field.costs.length);
  }

  aimFrom(cell: number): number {
    return (this.entryOf(cell) >> 1) - 1;
  }

  /** Whether no wall is near the way to the aim, so that people need not close in on the middle of its cell. */
  isWideFrom(cell: number): boolean {
    return (this.entryOf(cell) & 1) === 1;
  }

  private entryOf(cell: number): number {
    if (this.aims[cell] === 0) {
      const { terrain, costs } = this.field;
      const aim = this.waypointFrom(cell) ?? this.lookAheadFrom(cell);
      const isFree = (each: number): boolean => !terrain.touchesWall(each);
      const isWide = costs[aim] > 0 && isFree(cell) && terrain.allAlong(cell, aim, isFree);
      this.aims[cell] = 2 * aim + 2 + (isWide ? 1 : 0);
    }
    return this.aims[cell];
  }

  private waypointFrom(cell: number): number | undefined {
    const { field, freedom } = this;
    const { columns } = field.terrain;
    const waypoint = this.waypoints.find((each) => field.costs[each] < field.costs[cell] - 0.5);
    if (waypoint === undefined) return undefined;
    const dx = (waypoint % columns) - (cell % columns);
    const dy = Math.floor(waypoint / columns) - Math.floor(cell / columns);
    const isNear = Math.max(Math.abs(dx), Math.abs(dy)) <= freedom;
    return isNear && field.isOnTheWay(cell, waypoint, octile(dx, dy)) && this.isInSight(cell, waypoint)
      ? waypoint
      : undefined;
  }

  private lookAheadFrom(cell: number): number {
    let aim = this.field.next(cell);
    for (let moves = 1; moves < Math.min(this.freedom, MAX_LOOKAHEAD); moves++) {
      const next = this.field.next(aim);
      if (next === aim || !this.isInSight(cell, next)) break;
      aim = next;
    }
    return aim;
  }

  private isInSight(from: number, to: number): boolean {
    const { terrain } = this.field;
    return terrain.allAlong(from, to, (cell) => cell === to || terrain.cells[cell] === CLEAR);
  }
}

/** Keeps every `freedom`th cell of a leg after its start, and always the last one, which is the visit. */
export function thinned(cells: readonly number[], freedom: number): number[] {
  return cells.filter((_, index) => index === cells.length - 1 || (index > 0 && index % freedom === 0));
}
