import type { Crowd } from '../crowd';
import type { CrowdModel } from '../model';
import { WALKING } from '../people';
import type { Aggregate } from './aggregate';
import { type Squares, squaresOf } from './squares';

/** How full each square of the floor is. Counting costs time for the people, and none for the map. */
export class Floor {
  readonly squares: Squares;
  /** By square, those who walk in it and then those who stand. */
  private readonly counts: Float32Array;
  private filled: number[] = [];

  constructor(model: CrowdModel) {
    this.squares = squaresOf(model);
    this.counts = new Float32Array(2 * this.squares.rooms.length);
  }

  count({ bodies, people }: Crowd, aggregates: readonly Aggregate[]): void {
    for (const at of this.filled) this.counts[at] = 0;
    this.filled.length = 0;
    for (let body = 0; body < bodies.count; body++) {
      this.add(bodies.x[body], bodies.y[body], people.activity[bodies.person[body]], 1);
    }
    for (const { x, y, size, members, offsets, radius, hasBodies, isGone } of aggregates) {
      if (hasBodies || isGone) continue;
      const squeezes = this.squares.widths[this.squareAt(x, y)] < 2 * radius;
      if (size === 1 || squeezes) this.add(x, y, people.activity[members[0]], size);
      else if (offsets)
        for (let at = 0; at < offsets.length; at += 2) this.add(x + offsets[at], y + offsets[at + 1], WALKING, 1);
      else this.add(x, y, WALKING, Math.min((size * this.squares.side ** 2) / (Math.PI * radius ** 2), size));
    }
  }

  squareAt(x: number, y: number): number {
    const { side, columns, rooms } = this.squares;
    const column = Math.min(Math.max((x / side) | 0, 0), columns - 1);
    return Math.min(Math.max((y / side) | 0, 0) * columns + column, rooms.length - 1);
  }

  walkingIn(square: number): number {
    return this.counts[2 * square];
  }

  standingIn(square: number): number {
    return this.counts[2 * square + 1];
  }

  /** People a square metre, in a square and the eight round it. */
  densityAround(square: number): number {
    const { columns, rooms } = this.squares;
    const column = square % columns;
    let people = 0;
    let room = 0;
    for (let first = square - column - columns; first <= square + columns; first += columns) {
      if (first < 0 || first >= rooms.length) continue;
      for (let at = first + Math.max(column - 1, 0); at <= first + Math.min(column + 1, columns - 1); at++) {
        people += this.counts[2 * at] + this.counts[2 * at + 1];
        room += rooms[at];
      }
    }
    return people / room;
  }

  densityAt(x: number, y: number): number {
    return this.densityAround(this.squareAt(x, y));
  }

  copyFrom(other: Floor): void {
    this.counts.set(other.counts);
    this.filled = other.filled.slice();
  }

  private add(x: number, y: number, activity: number, people: number): void {
    const at = 2 * this.squareAt(x, y) + (activity === WALKING ? 0 : 1);
    if (this.counts[at] === 0) this.filled.push(at);
    this.counts[at] += people;
  }
}
