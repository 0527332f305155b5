import { type Course, SHORTEST_TURN } from '../city/course';
import type { Lanes } from '../city/lanes';
import { AT_LINE, type Driving, SLACK, STEP, stepsOf } from './driving';

/** Metres of a lane to spare, beyond one car, so that the car gets clear of the junction. */
export const LANE_MARGIN = 1;
const SAMPLES = 64;

/** How many cars each lane takes before drivers avoid it. */
export function roomOfLanes(lanes: Lanes, driving: Driving, congestion: number): Int32Array {
  return new Int32Array(lanes.count).map((_, lane) => {
    const holds = Math.floor((lanes.lengths[lane] - driving.length - LANE_MARGIN) / (driving.spacing + SLACK)) + 1;
    return Math.max(Math.floor(holds * congestion), 1);
  });
}

/** What the accurate model takes for each stretch of the city, in steps. It is all that the proxy knows of driving. */
export class TravelTimes {
  /** For each lane, the top speed along it and the speed on the turns into it. */
  readonly speeds: Float64Array;
  readonly entrySpeeds: Float64Array;
  /** For each lane, the steps from being clear of the junction behind to standing at the line, with nobody ahead. */
  readonly drives: Int32Array;
  /** For each turn, the steps from standing at the line to being clear of the junction. */
  readonly crossings: Int32Array;
  /**
   * Maps when a car could have reached the line with nobody ahead to when it does. Both times count from when its
   * leader left.
   */
  private readonly following: Int32Array;
  private readonly span: number;

  constructor(lanes: Lanes, course: Course, driving: Driving) {
    const { length, acceleration, braking } = driving;
    const reachable = Math.min(driving.turnSpeed, Math.sqrt(2 * acceleration * (length + SHORTEST_TURN)));
    const speeds = lanes.lengths.map((_, lane) => Math.min(driving.topSpeed, lanes.speedLimitOf(lane)));
    const entrySpeeds = speeds.map((speed, lane) =>
      Math.min(speed, reachable, Math.sqrt(2 * braking * (lanes.lengths[lane] - length))),
    );
    this.speeds = speeds;
    this.entrySpeeds = entrySpeeds;
    this.drives = new Int32Array(lanes.count).map((_, lane) =>
      stepsOf(driving.secondsToStop(lanes.lengths[lane] - length, entrySpeeds[lane], speeds[lane]) - STEP),
    );
    this.crossings = lanes.turns.items.map((lane, turn) =>
      stepsOf(driving.secondsToPass(course.turnLengths[turn] + length, 0, entrySpeeds[lane])),
    );
    const stride = Math.ceil((4 * followedArrival(driving, -stepsOf(20))) / SAMPLES);
    this.span = (stride * SAMPLES) / 2;
    const samples = Array.from({ length: SAMPLES + 1 }, (_, at) => followedArrival(driving, at * stride - this.span));
    this.following = new Int32Array(2 * this.span).map((_, step) => {
      const at = Math.floor(step / stride);
      return Math.round(samples[at] + ((samples[at + 1] - samples[at]) * (step % stride)) / stride);
    });
  }

  /**
   * Returns when a car reaches the line, if it could be there at `ready` but the car before it stands there until
   * `left`.
   */
  arrival(ready: number, left: number): number {
    const at = ready - left + this.span;
    return at >= this.following.length ? ready : Math.max(left + this.following[Math.max(at, 0)], ready);
  }
}

/** Drives one car up to a line that another leaves at step 0, and gives the step at which it arrives. */
function followedArrival(driving: Driving, ready: number): number {
  const { topSpeed, spacing } = driving;
  const approach = driving.reach(spacing + topSpeed * driving.headway, topSpeed) + 1;
  let step = ready - stepsOf(driving.secondsToStop(approach, topSpeed, topSpeed) - STEP);
  for (let toLine = approach, speed = topSpeed; toLine > AT_LINE; step++) {
    const toLeader = toLine - spacing + driving.reachAfterLeaving(step * STEP);
    const next = driving.nextSpeed(speed, topSpeed, toLine, toLeader, STEP);
    toLine -= 0.5 * (speed + next) * STEP;
    speed = next;
  }
  return step;
}
