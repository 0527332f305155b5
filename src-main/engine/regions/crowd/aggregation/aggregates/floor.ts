import { square } from '../../../../base/maths';
import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { CrowdModel } from '../../model/model';
import type { Crowd } from '../../run/crowd';
import { WALKING } from '../../run/people';
import type { Aggregate } from './aggregate';
import { type Squares, squaresOf } from './squares';

/** How full each square of the floor is. Counting costs time for the people, and none for the map. */
export class FloorOccupancy {
  readonly squares: Squares;
  /**
   * For each square, the number who walk in it, the number who stand, and the sum of the walkers' headings as x and y.
   */
  private readonly counts: Float32Array;
  private filled: number[] = [];

  constructor(model: CrowdModel) {
    this.squares = squaresOf(model);
    this.counts = new Float32Array(4 * this.squares.rooms.length);
  }

  count({ bodies, people }: Crowd, aggregates: readonly Aggregate[]): void {
    const { counts } = this;
    for (const at of this.filled) counts[at] = counts[at + 1] = counts[at + 2] = counts[at + 3] = 0;
    this.filled.length = 0;
    for (let body = 0; body < bodies.count; body++) {
      const scale = 1 / bodies.speed[body];
      const activity = people.activity[bodies.person[body]];
      this.add(bodies.x[body], bodies.y[body], activity, 1, scale * bodies.vx[body], scale * bodies.vy[body]);
    }
    for (const { x, y, size, members, offsets, radius, hasBodies, isGone, aheadX, aheadY } of aggregates) {
      if (hasBodies || isGone) continue;
      const squeezes = this.squares.widths[this.squareAt(x, y)] < 2 * radius;
      if (size === 1 || squeezes) this.add(x, y, people.activity[members[0]], size, aheadX, aheadY);
      else if (offsets)
        for (let at = 0; at < offsets.length; at += 2)
          this.add(x + offsets[at], y + offsets[at + 1], WALKING, 1, aheadX, aheadY);
      else
        this.add(
          x,
          y,
          WALKING,
          Math.min((size * square(this.squares.side)) / (Math.PI * square(radius)), size),
          aheadX,
          aheadY,
        );
    }
  }

  squareAt(x: number, y: number): number {
    const { side, columns, rooms } = this.squares;
    const column = Math.min(Math.max((x / side) | 0, 0), columns - 1);
    return Math.min(Math.max((y / side) | 0, 0) * columns + column, rooms.length - 1);
  }

  walkingIn(square: number): number {
    return this.counts[4 * square];
  }

  /** Returns how many more of a square's walkers go in the direction of a unit vector than against it. */
  goingAlong(square: number, aheadX: number, aheadY: number): number {
    return this.counts[4 * square + 2] * aheadX + this.counts[4 * square + 3] * aheadY;
  }

  standingIn(square: number): number {
    return this.counts[4 * square + 1];
  }

  /** Returns the people per square metre in the square of a point and the eight around it. */
  densityAt(x: number, y: number): number {
    const square = this.squareAt(x, y);
    const { columns, rooms } = this.squares;
    const column = square % columns;
    let people = 0;
    let room = 0;
    for (let first = square - column - columns; first <= square + columns; first += columns) {
      if (first < 0 || first >= rooms.length) continue;
      for (let at = first + Math.max(column - 1, 0); at <= first + Math.min(column + 1, columns - 1); at++) {
        people += this.counts[4 * at] + this.counts[4 * at + 1];
        room += rooms[at];
      }
    }
    return room > 0 ? people / room : 0;
  }

  snapshot() {
    return { counts: this.counts, filled: this.filled };
  }

  restore({ counts, filled }: SnapshotOf<FloorOccupancy>): void {
    this.counts.set(counts);
    this.filled = filled.slice();
  }

  private add(x: number, y: number, activity: number, people: number, aheadX: number, aheadY: number): void {
    const { counts } = this;
    const at = 4 * this.squareAt(x, y);
    if (counts[at] + counts[at + 1] === 0) this.filled.push(at);
    if (activity !== WALKING) {
      counts[at + 1] += people;
      return;
    }
    counts[at] += people;
    counts[at + 2] += people * aheadX;
    counts[at + 3] += people * aheadY;
  }
}
