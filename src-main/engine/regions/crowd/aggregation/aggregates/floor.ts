import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { CrowdModel } from '../../model/model';
import type { Crowd } from '../../run/crowd';
import { WALKING } from '../../run/people';
import type { Aggregate } from './aggregate';
import { type Squares, squaresOf } from './squares';

/** Headings are counted in whole parts of this many, so that taking one away leaves no remainder. */
const PARTS = 64;
const COUNTS = 6;

/** The people on a square metre, as one walker meets them. One who walks at a slant is shared between two kinds. */
export interface Surroundings {
  along: number;
  against: number;
  across: number;
  standing: number;
}

/** How full each square of the floor is. An aggregate is counted anew only when it takes a new leg. */
export class FloorOccupancy {
  private readonly squares: Squares;
  /**
   * For each square, the number who walk in it, the number who stand, and sums over the walkers' headings: of x, y,
   * x² - y² and 2xy. The last two tell how many cross a given way.
   */
  private readonly counts: Int32Array;
  /** How the bodies are counted, as a square and the two parts of a heading for each. */
  private bodyMarks: number[] = [];
  private readonly found: Surroundings = { along: 0.5, against: 0.5, across: 0.5, standing: 0.5 };

  constructor(model: CrowdModel) {
    this.squares = squaresOf(model);
    this.counts = new Int32Array(COUNTS * this.squares.rooms.length);
  }

  countBodies({ bodies, people }: Crowd): void {
    const marks = this.bodyMarks;
    for (let at = 0; at < marks.length; at += 3) this.add(marks[at], marks[at + 1], marks[at + 2], -1);
    marks.length = 0;
    for (let body = 0; body < bodies.count; body++) {
      const dx = bodies.aimX[body] - bodies.x[body];
      const dy = bodies.aimY[body] - bodies.y[body];
      const scale = people.activity[bodies.person[body]] === WALKING ? PARTS / Math.sqrt(dx * dx + dy * dy + 1e-9) : 0;
      const square = this.squareAt(bodies.x[body], bodies.y[body]);
      marks.push(square, (scale * dx) | 0, (scale * dy) | 0);
      this.add(square, (scale * dx) | 0, (scale * dy) | 0, 1);
    }
  }

  /**
   * Counts an aggregate as if it were some metres along its leg. Its other members are spread evenly over the leg, as
   * they would be if each were counted alone. Without a heading, they stand. All move `aside` metres to the right, if
   * there is as much room there.
   */
  put(aggregate: Aggregate, along = 0, aside = 0): void {
    const { x, y, aheadX, aheadY } = aggregate;
    const { rooms } = this.squares;
    const atX = x + along * aheadX;
    const atY = y + along * aheadY;
    const hasRoom = rooms[this.squareAt(atX - aside * aheadY, atY + aside * aheadX)] >= rooms[this.squareAt(atX, atY)];
    aggregate.countedX = hasRoom ? x - aside * aheadY : x;
    aggregate.countedY = hasRoom ? y + aside * aheadX : y;
    aggregate.countedLeg = aggregate.leg;
    aggregate.countedAlong = along;
    aggregate.isCounted = true;
    this.addMembers(aggregate, 1);
  }

  /** Undoes `put`. The aggregate's heading and offsets must not have changed since then. */
  lift(aggregate: Aggregate): void {
    if (aggregate.isCounted) this.addMembers(aggregate, -1);
    aggregate.isCounted = false;
  }

  /** Reads the four squares round a point, for one who heads along a unit vector. The next call reuses the result. */
  around(x: number, y: number, aheadX: number, aheadY: number): Surroundings {
    const { counts, found } = this;
    const { side, columns, rows, rooms } = this.squares;
    const column = Math.min(Math.max(x / side + 0.5, 0), columns - 1.001);
    const row = Math.min(Math.max(y / side + 0.5, 0), rows - 1.001);
    const right = column - (column | 0);
    const below = row - (row | 0);
    const first = (row | 0) * columns + (column | 0);
    let room = 0.1;
    let walking = 0;
    let standing = 0;
    let heading = 0;
    let inLine = 0;
    const doubledX = aheadX * aheadX - aheadY * aheadY;
    const doubledY = 2 * aheadX * aheadY;
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? right : 1 - right) * (corner & 2 ? below : 1 - below);
      const square = first + (corner & 1) + (corner >> 1) * columns;
      room += weight * rooms[square];
      walking += weight * counts[COUNTS * square];
      standing += weight * counts[COUNTS * square + 1];
      heading += weight * (counts[COUNTS * square + 2] * aheadX + counts[COUNTS * square + 3] * aheadY);
      inLine += weight * (counts[COUNTS * square + 4] * doubledX + counts[COUNTS * square + 5] * doubledY);
    }
    const parallel = (walking + inLine / (PARTS * PARTS)) / 2;
    found.against = Math.max(parallel - heading / PARTS, 0) / (2 * room);
    found.along = parallel / room - found.against;
    found.across = (walking - parallel) / room;
    found.standing = standing / room;
    return found;
  }

  /** Returns the people on a square metre round a point. */
  densityAt(x: number, y: number): number {
    const { along, against, across, standing } = this.around(x, y, 0, 0);
    return along + against + across + standing;
  }

  snapshot() {
    return { counts: this.counts, bodyMarks: this.bodyMarks };
  }

  restore({ counts, bodyMarks }: SnapshotOf<FloorOccupancy>): void {
    this.counts.set(counts);
    this.bodyMarks = bodyMarks.slice();
  }

  private squareAt(x: number, y: number): number {
    const { side, columns, rows } = this.squares;
    const column = Math.min(Math.max((x / side + 1) | 0, 0), columns - 1);
    return Math.min(Math.max((y / side + 1) | 0, 0), rows - 1) * columns + column;
  }

  private addMembers(aggregate: Aggregate, people: number): void {
    const { countedX, countedY, countedLeg, offsets, aheadX, aheadY, size } = aggregate;
    const headingX = (PARTS * aheadX) | 0;
    const headingY = (PARTS * aheadY) | 0;
    for (let at = 0, along = aggregate.countedAlong; at < offsets.length; at += 2) {
      const square = this.squareAt(
        countedX + along * aheadX + offsets[at],
        countedY + along * aheadY + offsets[at + 1],
      );
      this.add(square, headingX, headingY, people);
      along += countedLeg / size;
      if (along > countedLeg) along -= countedLeg;
    }
  }

  private add(square: number, headingX: number, headingY: number, people: number): void {
    const { counts } = this;
    counts[COUNTS * square + (headingX === 0 && headingY === 0 ? 1 : 0)] += people;
    counts[COUNTS * square + 2] += people * headingX;
    counts[COUNTS * square + 3] += people * headingY;
    counts[COUNTS * square + 4] += people * (headingX * headingX - headingY * headingY);
    counts[COUNTS * square + 5] += people * 2 * headingX * headingY;
  }
}
