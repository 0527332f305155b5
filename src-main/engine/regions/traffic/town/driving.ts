import type { CarSettings } from './schema';

export const STEPS_PER_SECOND = 100;
export const STEP = 1 / STEPS_PER_SECOND;
/** A driver does not bother to close a gap of less than this many metres. */
export const SLACK = 0.05;
/** A car within this many metres of the stop line has arrived. */
export const AT_LINE = 1e-4;

export function stepsOf(seconds: number): number {
  return Math.ceil(seconds * STEPS_PER_SECOND - 1e-6) | 0;
}

/** How a car is driven: the rule for each step, and the acceleration profile that the rule gives on a free road. */
export class Driving {
  readonly length: number;
  readonly width: number;
  readonly wheelbase: number;
  /** The distance from front to front of two standing cars. */
  readonly spacing: number;
  readonly topSpeed: number;
  readonly turnSpeed: number;
  readonly acceleration: number;
  readonly braking: number;
  readonly headway: number;
  /** The braking distance is this factor times the square of the speed. */
  readonly stopping: number;

  constructor(car: CarSettings) {
    this.length = car.length;
    this.width = car.width;
    this.wheelbase = 0.65 * car.length;
    this.spacing = car.length + car.gap;
    this.topSpeed = car.topSpeed;
    this.turnSpeed = Math.min(car.turnSpeed, car.topSpeed);
    this.acceleration = car.acceleration;
    this.braking = car.braking;
    this.headway = car.headway;
    this.stopping = 0.5 / car.braking;
  }

  /**
   * The speed after `seconds` of even acceleration. The car can then still stop at the line, and with its headway to
   * spare within `toLeader`: the way to where it must stand, were the car ahead to brake now.
   */
  nextSpeed(speed: number, limit: number, toLine: number, toLeader: number, seconds: number): number {
    const half = 0.5 * seconds;
    let next = speed + this.acceleration * seconds;
    if (next > limit) next = limit;
    const needed = next * next * this.stopping + (speed + next) * half;
    if (needed + next * this.headway + SLACK > toLeader) {
      next = toLeader < SLACK ? 0 : Math.min(next, this.safeSpeed(toLeader - speed * half, half + this.headway));
    }
    return needed > toLine ? Math.min(next, this.safeSpeed(toLine - speed * half, half)) : next;
  }

  /** Where a car would stop if it braked now. */
  reach(position: number, speed: number): number {
    return position + speed * speed * this.stopping;
  }

  /** Returns the seconds needed to cover a distance without braking. */
  secondsToPass(distance: number, speed: number, limit: number): number {
    const { acceleration } = this;
    const peak = Math.min(Math.sqrt(speed * speed + 2 * acceleration * distance), limit);
    return (peak - speed) / acceleration + (distance - (peak * peak - speed * speed) / (2 * acceleration)) / limit;
  }

  distanceAfter(seconds: number, speed: number, limit: number): number {
    const rising = Math.min(seconds, (limit - speed) / this.acceleration);
    return (speed + 0.5 * this.acceleration * rising) * rising + limit * (seconds - rising);
  }

  speedAfter(seconds: number, speed: number, limit: number): number {
    return Math.min(speed + this.acceleration * seconds, limit);
  }

  /** Returns the seconds needed to come to rest after a distance. */
  secondsToStop(distance: number, speed: number, limit: number): number {
    const { acceleration, braking } = this;
    if (distance <= this.reach(0, speed)) return distance > 0 ? (2 * distance) / speed : 0;
    const unlimited = Math.sqrt((braking * (2 * acceleration * distance + speed * speed)) / (acceleration + braking));
    const peak = Math.min(unlimited, limit);
    return this.secondsToPass(distance - this.reach(0, peak), speed, limit) + peak / braking;
  }

  /** How far a car has come on its way to rest after `distance`. */
  distanceToward(distance: number, seconds: number, speed: number, limit: number): number {
    const left = Math.max(this.secondsToStop(distance, speed, limit) - seconds, 0);
    const isBraking = this.braking * left < this.speedAfter(seconds, speed, limit);
    return isBraking
      ? Math.max(distance - 0.5 * this.braking * left * left, 0)
      : this.distanceAfter(seconds, speed, limit);
  }

  /** The reach of a car that left the stop line `seconds` ago, from that line. */
  reachAfterLeaving(seconds: number): number {
    if (seconds <= 0) return 0;
    return this.reach(this.distanceAfter(seconds, 0, this.turnSpeed), this.speedAfter(seconds, 0, this.turnSpeed));
  }

  /** The greatest speed from which a car stops within `room`, if it first keeps that speed for `lag` seconds. */
  safeSpeed(room: number, lag: number): number {
    const lost = this.braking * lag;
    return room > 0 ? Math.sqrt(lost * lost + 2 * this.braking * room) - lost : 0;
  }
}
