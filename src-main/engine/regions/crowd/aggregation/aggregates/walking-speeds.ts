import { exp } from '../../../../base/maths';
import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { CrowdBodies } from '../../motion/bodies';
import type { Aggregate } from './aggregate';
import type { FloorOccupancy } from './floor';

/** Weidmann's relation of speed to density, written for the share of the floor that footprints cover. */
const WEIDMANN = 1.913 / 5.4;
/** The square metres of footprints that pass through a metre of a door in a second. */
const DOOR_FLOW = 0.3;
/** The slowest speed in a crush, as a share of the free speed. It is above 0, so that a jam always drains. */
const SLOWEST_IN_CRUSH = 0.15;
const SLOWEST = 0.01;
/** The table of speeds has a row for each such share of a square that is covered by others who walk or stand. */
const STEP = 0.05;
const WALKING_ROWS = 4;
const STANDING_ROWS = 4;
/** The initial guess at what each of those steps adds to the time for a metre. */
const DELAY = { walking: 0.17, standing: 0.45 };
/** How many readings that guess counts as, and the most readings that are remembered. */
const GUESSED_READINGS = 30;
const MOST_READINGS = 1000;

/**
 * Works out how fast a person without a body walks. The cost of dodging a few others is learnt from the bodies in view.
 * In a crush the speed follows Weidmann's relation, and a door lets only so many through.
 */
export class WalkingSpeeds {
  /** The table of speeds, as shares of the free speed. */
  private readonly shares = new Float64Array(WALKING_ROWS * STANDING_ROWS);
  private readonly readings = new Float64Array(this.shares.length).fill(GUESSED_READINGS);

  constructor(
    private readonly floor: FloorOccupancy,
    private readonly footprint: number,
  ) {
    for (let row = 0; row < this.shares.length; row++) {
      this.shares[row] =
        1 / (1 + DELAY.walking * (row % WALKING_ROWS) + DELAY.standing * Math.floor(row / WALKING_ROWS));
    }
  }

  /** Returns an aggregate's speed in metres a second. */
  paceOf({ x, y, speed, size, radius, aheadX, aheadY }: Aggregate): number {
    const { floor, footprint } = this;
    const square = floor.squareAt(x, y);
    const { widths, side } = floor.squares;
    const walking = Math.max(floor.walkingIn(square), widths[square] < 2 * radius ? size : 1);
    let pace = speed * this.shares[this.rowOf(square, aheadX, aheadY)];
    if (walking > 1 && footprint > 0) {
      // Only those ahead are in the way, so a crush comes apart from its front.
      const density = floor.densityAt(x + side * aheadX, y + side * aheadY);
      const inCrush = speed * (1 - exp(WEIDMANN * (1 - 1 / (footprint * density))));
      pace = Math.min(
        pace,
        Math.max(inCrush, SLOWEST_IN_CRUSH * speed),
        (DOOR_FLOW * widths[square] * side) / (footprint * walking),
      );
    }
    return Math.max(pace, SLOWEST * speed);
  }

  /** Learns from the speed of a body that is walking. */
  learnFrom(bodies: CrowdBodies, body: number): void {
    const x = bodies.x[body];
    const y = bodies.y[body];
    const dx = bodies.aimX[body] - x;
    const dy = bodies.aimY[body] - y;
    const scale = 1 / Math.sqrt(dx * dx + dy * dy + 1e-9);
    const share = ((bodies.vx[body] * dx + bodies.vy[body] * dy) * scale) / bodies.speed[body];
    const row = this.rowOf(this.floor.squareAt(x, y), dx * scale, dy * scale);
    this.readings[row] = Math.min(this.readings[row] + 1, MOST_READINGS);
    this.shares[row] += (share - this.shares[row]) / this.readings[row];
  }

  snapshot() {
    return { shares: this.shares, readings: this.readings };
  }

  restore({ shares, readings }: SnapshotOf<WalkingSpeeds>): void {
    this.shares.set(shares);
    this.readings.set(readings);
  }

  /** Those who go the same way need no dodging. */
  private rowOf(square: number, aheadX: number, aheadY: number): number {
    const { floor } = this;
    const scale = this.footprint / (STEP * floor.squares.rooms[square]);
    const others = floor.walkingIn(square) - Math.max(floor.goingAlong(square, aheadX, aheadY), 1);
    const walking = Math.min(Math.round(Math.max(others, 0) * scale), WALKING_ROWS - 1);
    return walking + WALKING_ROWS * Math.min(Math.round(floor.standingIn(square) * scale), STANDING_ROWS - 1);
  }
}
