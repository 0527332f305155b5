import type { Lane, Turn } from '../network/network';
import type { Spot } from '../network/spots';
import { type Bearing, emptyBearing, type Track } from '../network/track';
import { STEPS_PER_SECOND } from '../town/driving';

/** Drivers decide once in a *beat* of this many seconds, and keep their acceleration until the next. */
export const BEAT = 1;
export const STEPS_PER_BEAT = BEAT * STEPS_PER_SECOND;
/** In place of a beat, this says that the thing has not happened. */
export const NOT_YET = 2 ** 30 - 1;

/** Why a car does not go on. */
export const CAUSE = {
  NONE: 0,
  QUEUE: 1,
  LIGHT: 2,
  CROSSING: 3,
  GIVING_WAY: 4,
  ROOM: 5,
  CLOSED: 6,
  STEERED: 7,
} as const;
export type Cause = (typeof CAUSE)[keyof typeof CAUSE];

/** A car's place in the order of the cars on a track. It lasts from when it may enter until it is out of the way. */
export class Claim {
  ahead: Claim | undefined = undefined;
  behind: Claim | undefined = undefined;
  /** The car's odometer when it gives the claim up. That is infinite for the lane that it may not leave yet. */
  until = Infinity;

  constructor(
    readonly car: Car,
    readonly track: Track,
    /** The track again, if it is a turn. */
    readonly turn: Turn | undefined,
    /** The car's odometer when its front is at the start of the track. */
    readonly start: number,
  ) {}

  /** Where the front of the car was along the track at the last beat. */
  get position(): number {
    return this.car.odometer - this.start;
  }
}

/** The body and the wheels of a car in view. They mean what they do in `Fleet`. */
export interface Chassis {
  bodyX: number;
  bodyY: number;
  steerX: number;
  steerY: number;
  /** The odometer up to which the front wheel keeps its direction. */
  until: number;
  front: number;
  rear: number;
  turned: number;
}

/** What a car knows that is plain data, and so can be copied as it is. */
export const PLAIN_FIELDS = [
  'next',
  'entryPosition',
  'passesAt',
  'odometer',
  'speed',
  'acceleration',
  'current',
  'freeUntil',
  'rearCell',
  'cell',
  'nextCell',
  'dueAt',
  'stops',
  'isRide',
  'name',
  'cause',
  'refusedAt',
  'standingSince',
  'isClearing',
  'crossings',
  'crossedAt',
  'beatsLost',
] as const;

export class Car {
  /** Its turns, and the index of the first that it has not claimed. A car on a round goes through them again and again. */
  route: Turn[] = [];
  next = 0;
  /** Where its trip ends. A car that stays in the city has no goal. */
  goal: Spot | undefined = undefined;
  stops = false;
  isRide = false;
  name = '';
  /** The step at which it was due to start. */
  dueAt = 0;
  /** Where on `lane` its front will be when it gets onto the road. */
  entryPosition = 0.5;
  /** A car that has left a gridlock passes by that lane at this beat, if it has found no gap on it. */
  passesAt = NOT_YET;
  /** Its claims in the order of its way, and the index of the one that its front is on. It has none off the road. */
  readonly claims: Claim[] = [];
  current = 0;
  /** Its motion at the last beat. The odometer is in metres from any origin. */
  odometer = 0.5;
  speed = 0.5;
  acceleration = 0.5;
  /** Before this beat nothing can make it change its speed, so its driver need not decide. */
  freeUntil = 0;
  /** The cells of its first claim, of its front and of its next claim. */
  rearCell = 0;
  cell = 0;
  nextCell = 0;
  cause: Cause = CAUSE.NONE;
  /** The car that it waits for. */
  blocker: Car | undefined = undefined;
  /** The beats at which it was first refused its next turn, and at which it came to rest. */
  refusedAt = NOT_YET;
  standingSince = NOT_YET;
  /** Whether it may go on yellow, having waited through the green for a gap. */
  isClearing = false;
  /** How many junctions it has entered, the beat of the last, and the beats that it has crawled or stood since. */
  crossings = 0;
  crossedAt = 0;
  beatsLost = 0;
  /** It has one while the accurate model runs it. */
  chassis: Chassis | undefined = undefined;

  constructor(
    readonly id: number,
    /** The last lane that it has claimed, or the one that it waits to get onto. */
    public lane: Lane,
  ) {
    this.odometer = this.speed = this.acceleration = 0;
  }

  get isOnRoad(): boolean {
    return this.claims.length > 0;
  }

  get lastClaim(): Claim {
    return this.claims[this.claims.length - 1];
  }

  get isOnLastLane(): boolean {
    return this.goal !== undefined && this.next === this.route.length;
  }

  get isStanding(): boolean {
    return this.speed === 0 && this.acceleration <= 0;
  }

  noteCells(): void {
    const { claims, current } = this;
    this.rearCell = claims[0].track.cell;
    this.cell = claims[current].track.cell;
    this.nextCell = claims[Math.min(current + 1, claims.length - 1)].track.cell;
  }

  /** The odometer so many seconds after the last beat. */
  odometerAfter(seconds: number): number {
    const { speed, acceleration } = this;
    const moving = speed + acceleration * seconds < 0 ? speed / -acceleration : seconds;
    return this.odometer + (speed + 0.5 * acceleration * moving) * moving;
  }

  speedAfter(seconds: number): number {
    const speed = this.speed + this.acceleration * seconds;
    return speed > 1e-9 ? speed : 0;
  }

  /** Finds the point of its way at a reading of its odometer. `until` is such a reading too. */
  locate(odometer: number, found: Bearing = emptyBearing()): Bearing {
    const { claims } = this;
    let at = claims.length - 1;
    while (at > 0 && claims[at].start > odometer) at--;
    claims[at].track.locate(odometer - claims[at].start, found);
    found.until += claims[at].start;
    return found;
  }
}
