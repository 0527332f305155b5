import { atan, atan2, cos, exp, sin, square, tan } from '../../../base/maths';
import type { Lanes } from './lanes';

const CURVE_PIECES = 10;
const KEPT_CURVES = 8192;
/** The longest handle of a curve, in metres. Longer ones would swing the curve out of a wide junction. */
const LONGEST_HANDLE = 13;
/** After this many wheelbases of straight road, a body is taken to be in line with it. */
const SETTLING = 6;
/** Even where two lanes touch, crossing from one to the other takes this many metres. */
export const SHORTEST_TURN = 2;

/**
 * Finds points on the way that the front of a car takes. A position is in metres along a lane; on the turn that leads
 * into the lane it is negative. `locate` leaves its answer in the fields.
 */
export class Course {
  x = 0.5;
  y = 0.5;
  /** The unit vector of the way there. */
  alongX = 0.5;
  alongY = 0.5;
  /** The position up to which that direction holds. */
  until = 0.5;
  readonly turnLengths: Float32Array;
  /** The corners of the turns last `drawn`, laid out as those of lanes. */
  private readonly curves = new Float64Array(3 * (CURVE_PIECES + 1) * KEPT_CURVES);
  private readonly drawn = new Int32Array(KEPT_CURVES).fill(-1);
  /** The handles of a turn that reverses. It loops far enough for the body to come round clear of the next car. */
  private readonly hairpin: number;

  constructor(
    private readonly lanes: Lanes,
    carLength: number,
  ) {
    this.hairpin = 2.1 * carLength;
    this.turnLengths = new Float32Array(lanes.sources.length).map((_, turn) =>
      Math.max(this.curves[3 * (this.draw(turn) + CURVE_PIECES) + 2], SHORTEST_TURN),
    );
  }

  /** `turn` is negative for a car that has made none. */
  locate(lane: number, turn: number, position: number): void {
    const { corners, firstCorner, sources, lengths } = this.lanes;
    if (position >= 0 || turn < 0) {
      this.follow(corners, firstCorner[lane], firstCorner[lane + 1] - 1, position);
      return;
    }
    const start = -this.turnLengths[turn];
    if (position < start) {
      this.locate(sources[turn], -1, lengths[sources[turn]] + position - start);
      this.until = Math.min(this.until + start - lengths[sources[turn]], start);
      return;
    }
    const first = this.draw(turn);
    this.follow(this.curves, first, first + CURVE_PIECES, position - start);
    this.until = Math.min(this.until + start, 0);
  }

  /**
   * Works like `locate`, but gives the direction of a body that is pulled along by a point `wheelbase` ahead of its
   * axle. On a straight piece, the tangent of half the angle between the two dies away exponentially.
   */
  trail(lane: number, turn: number, position: number, wheelbase: number): void {
    let along = Math.max(position - SETTLING * wheelbase, turn < 0 ? 0 : -this.turnLengths[turn] - wheelbase);
    this.locate(lane, turn, along);
    if (this.until <= position) {
      let body = atan2(this.alongY, this.alongX);
      while (along < position) {
        const end = Math.min(Math.max(this.until, along + 1e-3), position);
        const way = atan2(this.alongY, this.alongX);
        body = way + 2 * atan(tan((body - way) / 2) * exp((along - end) / wheelbase));
        along = end;
        this.locate(lane, turn, along + 1e-9);
      }
      this.aim(cos(body), sin(body));
    } else this.locate(lane, turn, position);
  }

  private aim(dx: number, dy: number): void {
    const length = Math.sqrt(dx * dx + dy * dy);
    this.alongX = length > 0 ? dx / length : 1;
    this.alongY = length > 0 ? dy / length : 0;
  }

  private follow(corners: Float64Array, first: number, last: number, distance: number): void {
    let low = first;
    let high = last;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (corners[3 * middle + 2] <= distance) low = middle;
      else high = middle;
    }
    const at = 3 * low;
    this.aim(corners[at + 3] - corners[at], corners[at + 4] - corners[at + 1]);
    this.x = corners[at] + this.alongX * (distance - corners[at + 2]);
    this.y = corners[at + 1] + this.alongY * (distance - corners[at + 2]);
    this.until = high === last ? Infinity : corners[at + 5];
  }

  /**
   * Lays out a cubic curve that leaves one lane and meets the other along their directions. Returns its first corner.
   */
  private draw(turn: number): number {
    const { curves } = this;
    const first = (turn % KEPT_CURVES) * (CURVE_PIECES + 1);
    if (turn === this.drawn[turn % KEPT_CURVES]) return first;
    this.drawn[turn % KEPT_CURVES] = turn;
    const { corners, firstCorner, sources, turns } = this.lanes;
    const from = 3 * firstCorner[sources[turn] + 1] - 3;
    const to = 3 * firstCorner[turns.items[turn]];
    const chord = Math.sqrt(square(corners[to] - corners[from]) + square(corners[to + 1] - corners[from + 1]));
    const lastPiece = corners[from + 2] - corners[from - 1] || 1;
    const firstPiece = corners[to + 5] || 1;
    const agreement =
      (corners[from] - corners[from - 3]) * (corners[to + 3] - corners[to]) +
      (corners[from + 1] - corners[from - 2]) * (corners[to + 4] - corners[to + 1]);
    const isHairpin = agreement < -0.8 * lastPiece * firstPiece;
    const handle = Math.min(isHairpin ? Math.max(0.7 * chord, this.hairpin) : 0.39 * chord, LONGEST_HANDLE);
    const out = handle / lastPiece;
    const into = handle / firstPiece;
    for (let axis = 0; axis < 2; axis++) {
      const start = corners[from + axis];
      const end = corners[to + axis];
      const second = start + (start - corners[from - 3 + axis]) * out;
      const third = end - (corners[to + 3 + axis] - end) * into;
      for (let piece = 0; piece <= CURVE_PIECES; piece++) {
        const done = piece / CURVE_PIECES;
        const left = 1 - done;
        curves[3 * (first + piece) + axis] =
          left * left * (left * start + 3 * done * second) + done * done * (3 * left * third + done * end);
      }
    }
    for (let at = 3 * first + 3; at <= 3 * (first + CURVE_PIECES); at += 3) {
      const dx = curves[at] - curves[at - 3];
      const dy = curves[at + 1] - curves[at - 2];
      curves[at + 2] = curves[at - 1] + Math.sqrt(dx * dx + dy * dy);
    }
    return first;
  }
}
