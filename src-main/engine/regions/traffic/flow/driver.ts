import type { Turn } from '../network/network';
import { STOP_MARGIN } from '../network/spots';
import type { Driving } from '../town/driving';
import { BEAT, CAUSE, type Car, NOT_YET } from './car';
import type { Claims } from './claims';
import type { Lights } from './lights';
import type { Navigator } from './navigator';
import { FORESIGHT, type RightOfWay } from './right-of-way';

const HALF = BEAT / 2;
/** A driver does not set off to close a gap of less than this many metres. */
export const NEAR_ENOUGH = 0.3;
const SLOWEST = 0.05;
/** On a minor road a driver sees whether the way is free from this many metres before the line. */
const VIEW_OF_MAJOR = 4.5;

/** The odometer at which the trip of a car on its last lane ends. */
export function goalOf(car: Car): number {
  return car.lastClaim.start + (car.goal?.position ?? car.lane.length - (car.stops ? STOP_MARGIN : 0));
}

/**
 * Chooses a car's acceleration for a beat. Whatever the others do meanwhile, the car can afterwards still stop behind
 * the car ahead on each of its tracks, and at the first line that it may not cross.
 */
export class Driver {
  /** The driver sees where the others were at the start of the beat, which makes up that much of the headway. */
  private readonly lag: number;

  constructor(
    private readonly driving: Driving,
    private readonly claims: Claims,
    private readonly lights: Lights,
    private readonly navigator: Navigator,
    private readonly rightOfWay: RightOfWay,
  ) {
    this.lag = HALF + Math.max(driving.headway - BEAT, 0);
  }

  /** Tells whether a standing car is still held by what held it in the last beat. */
  isHeld(car: Car, beat: number): boolean {
    const { blocker, cause } = car;
    if (car.standingSince >= beat || car.current < car.claims.length - 1) return false;
    if (cause === CAUSE.QUEUE) return blocker !== undefined && blocker.standingSince < beat;
    return cause === CAUSE.LIGHT && this.lights.signalOf(this.navigator.turnAhead(car, 0) as Turn) === 'r';
  }

  decide(car: Car, beat: number): void {
    const { driving } = this;
    const { claims, odometer, speed } = car;
    const coasted = speed * HALF;
    let next = speed + driving.acceleration * BEAT;
    let room = Infinity;
    let leader: Car | undefined;
    for (let at = 0; ; at++) {
      if (at === claims.length && !this.getsFurther(car, next, room)) break;
      const { track, turn, start, ahead } = claims[at];
      if (turn && turn.light >= 0 && at > car.current && this.stopsForLight(car, turn, start - odometer)) {
        this.claims.revoke(car, at);
        break;
      }
      if (track.speed < next && at >= car.current) {
        const toBrake = driving.reach(start - odometer, track.speed) - coasted;
        next =
          at === car.current ? track.speed : Math.min(next, Math.max(driving.safeSpeed(toBrake, HALF), track.speed));
      }
      if (!ahead) continue;
      const gap = driving.reach(ahead.position, ahead.car.speed) + start - odometer - driving.spacing;
      if (gap >= room) continue;
      room = gap;
      leader = ahead.car;
      if (driving.reach(coasted + next * this.lag, next) > room) next = driving.safeSpeed(room - coasted, this.lag);
    }
    const toStop = this.toStop(car);
    if (driving.reach(coasted + next * HALF, next) > toStop) next = driving.safeSpeed(toStop - coasted, HALF);
    if (room < toStop) {
      car.cause = CAUSE.QUEUE;
      car.blocker = leader;
    }
    if (next === speed && speed === car.lane.speed && car.current === claims.length - 1) {
      const toEnd = car.isOnLastLane ? goalOf(car) - odometer : toStop;
      const spare = Math.min(room, toEnd - FORESIGHT * speed) - driving.reach(coasted + speed * this.lag, speed);
      car.freeUntil = beat + Math.floor(Math.max(spare, 0) / (speed * BEAT));
    }
    room = Math.min(room, toStop);
    if (next >= SLOWEST && (speed > 0 || room > NEAR_ENOUGH)) {
      car.acceleration = Math.max((next - speed) / BEAT, -driving.braking);
    } else
      car.acceleration = -Math.min(
        Math.max(speed / BEAT, (speed * speed) / (2 * Math.max(room, 1e-6))),
        driving.braking,
      );
  }

  /** The metres to where the car must be able to stop. */
  private toStop(car: Car): number {
    if (car.isOnLastLane) return car.stops ? goalOf(car) - car.odometer : Infinity;
    return car.lastClaim.start + car.lane.length - STOP_MARGIN - car.odometer;
  }

  /** Asks for the next turn if the car would have to brake for it, and tells whether it got that turn. */
  private getsFurther(car: Car, next: number, room: number): boolean {
    const { speed } = car;
    const toStop = this.toStop(car);
    const isBlocked = speed === 0 && room <= NEAR_ENOUGH;
    const isDue = !car.isOnLastLane && this.driving.reach((speed + next) * HALF, next) + NEAR_ENOUGH >= toStop;
    if (isDue && !isBlocked && this.hasLooked(car, toStop)) return this.rightOfWay.request(car, toStop + STOP_MARGIN);
    car.cause = CAUSE.NONE;
    car.blocker = undefined;
    if (isBlocked) car.refusedAt = NOT_YET;
    else this.rightOfWay.announce(car, toStop + STOP_MARGIN);
    return false;
  }

  private hasLooked(car: Car, toStop: number): boolean {
    if (car.refusedAt < NOT_YET) return true;
    const turn = this.navigator.turnAhead(car, 0) as Turn;
    if (turn.approach === 'stop' || this.lights.signalOf(turn) === 's') return car.speed === 0 && toStop <= NEAR_ENOUGH;
    return turn.approach === 'go' || toStop <= VIEW_OF_MAJOR + car.speed * BEAT;
  }

  private stopsForLight(car: Car, turn: Turn, toLine: number): boolean {
    const { lights } = this;
    if (lights.signalOf(turn) !== 'y' || (car.isClearing && !lights.isOverdue(turn))) return false;
    return this.driving.reach(0, car.speed) < toLine - 1e-6;
  }
}
