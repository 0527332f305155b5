import { EventLog } from '../../../base/events/event-log';
import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Point } from '../../observer';
import type { Journey } from '../demand/trip';
import type { Lane, Turn } from '../network/network';
import { holdsCar, STOP_MARGIN } from '../network/spots';
import { MAX_LOGGED_EVENTS } from '../run/streets';
import { TrafficTally } from '../run/tally';
import { STEP } from '../town/driving';
import { BEAT, CAUSE, Car, Claim, NOT_YET, STEPS_PER_BEAT } from './car';
import { carsFrom, recordOf } from './car-records';
import { Claims } from './claims';
import { Departures } from './departures';
import { Driver, goalOf, NEAR_ENOUGH } from './driver';
import { type FlowTown, roomOf } from './flow-town';
import { isShutOut, keysOfGridlocks } from './gridlock';
import { Lights } from './lights';
import { Navigator } from './navigator';
import { RightOfWay } from './right-of-way';

/** The most cars that a run holds at once, with those that wait to get onto the road. */
export const MAX_FLOWING_CARS = 200_000;
/**
 * In the log, these stand in place of the track that a car enters. The cause of a stop is subtracted from `STOPPED`,
 * and its detail is the car that is waited for, or -1.
 */
export const STARTED = -3;
export const PULLED_OFF = -4;
export const STOPPED = -5;
const LOGGED_PER_CAR = 60;
/** The log is sized for at most this many cars on trips at once. */
const LOGGED_TRIPS = 2000;
const BEATS_BETWEEN_GRIDLOCK_CHECKS = 5;
/** A car that has left a gridlock waits this long for a gap on each lane, beyond the time to drive along it. */
const PASSING_SECONDS = 10;
/** Below this many metres a second, a car counts as waiting. */
const WAITING_SPEED = 1;

/** A ride that has reached its goal. */
export interface Arrival {
  car: number;
  /** The world time at which it came to rest. */
  time: number;
  at: Point;
}

/** The cars of a city of flowing traffic, from beat to beat. Nothing here depends on the observer, bar the steering. */
export class Flow {
  /** The step that the world has reached. The cars' motions are those of the last beat. */
  now: number;
  /** All cars by their ids, those on the road in the order in which they decide, and those that wait to get on. */
  readonly cars: Map<number, Car>;
  readonly onRoad: Car[] = [];
  readonly waiting = new Map<Lane, Car[]>();
  arrivals: Arrival[];
  /** The trips that have ended and their steps, the cars that left a gridlock, and the trips that found no place. */
  readonly counts: { trips: number; tripSteps: number; pulledOff: number; turnedAway: number };
  readonly log: EventLog;
  readonly tally: TrafficTally;
  readonly claims: Claims;
  readonly lights: Lights;
  readonly navigator: Navigator;
  private nextId: number;
  /** Whether `onRoad` may still list a car that has left the road. */
  private hasDeparted = false;
  private readonly departures: Departures;
  private readonly rightOfWay: RightOfWay;
  private readonly driver: Driver;

  constructor(
    readonly town: FlowTown,
    private readonly seed: number,
    isSeen: (lane: Lane) => boolean,
    saved?: SnapshotOf<Flow>,
  ) {
    const { network, settings, driving } = town;
    this.now = saved?.now ?? 0;
    this.nextId = saved?.nextId ?? 0;
    this.counts = { trips: 0, tripSteps: 0, pulledOff: 0, turnedAway: 0, ...saved?.counts };
    this.arrivals = saved?.arrivals.slice() ?? [];
    this.log = new EventLog(Math.min(LOGGED_PER_CAR * (settings.cars + LOGGED_TRIPS), MAX_LOGGED_EVENTS));
    this.tally = new TrafficTally(town.rounds, saved?.tally);
    this.claims = new Claims(town);
    this.lights = new Lights(network, town.signals, saved?.lights);
    this.navigator = new Navigator(town, seed, isSeen, saved?.navigator);
    this.departures = new Departures(town, seed, saved?.departures);
    this.rightOfWay = new RightOfWay(town, this.claims, this.lights, this.navigator);
    this.driver = new Driver(driving, this.claims, this.lights, this.navigator, this.rightOfWay);
    this.cars = carsFrom(saved?.cars ?? [], network, this.claims);
    if (saved) this.restore(saved);
    else {
      this.populate();
      this.decide();
    }
  }

  snapshot() {
    const { now, nextId, counts, arrivals, beat } = this;
    const calls = this.rightOfWay.calls.flatMap((call, turn) =>
      call?.beat === beat && call.car.isOnRoad ? [{ turn, car: call.car.id, arrival: call.arrival }] : [],
    );
    return {
      ...{ now, nextId, counts, arrivals, calls },
      cars: [...this.onRoad, ...[...this.waiting.values()].flat()].map(recordOf),
      log: this.log.snapshot(),
      tally: this.tally.snapshot(),
      lights: this.lights.snapshot(),
      navigator: this.navigator.snapshot(),
      departures: this.departures.snapshot(),
    };
  }

  get beat(): number {
    return Math.floor(this.now / STEPS_PER_BEAT);
  }

  get secondsSinceBeat(): number {
    return (this.now % STEPS_PER_BEAT) * STEP;
  }

  /** Moves every car to the end of the beat, which `now` must have reached, and lets the drivers decide again. */
  finishBeat(): void {
    for (const car of this.onRoad) this.move(car);
    if (this.beat % BEATS_BETWEEN_GRIDLOCK_CHECKS === 0) {
      for (const car of keysOfGridlocks(this.onRoad, this.beat)) this.pullOff(car);
      // The jam before a closed road is meant to last.
      if (this.navigator.closed.size === 0)
        for (const car of this.onRoad) if (isShutOut(car, this.beat)) this.pullOff(car);
    }
    this.decide();
  }

  /** Adds a car that will make a journey once there is a gap for it. Returns `undefined` if there is no way. */
  send(journey: Journey, dueAt: number): Car | undefined {
    const way = this.navigator.wayOf(journey, this.nextId);
    if (!way) return undefined;
    const car = this.add(way.start);
    car.route = way.turns;
    car.goal = journey.to;
    car.stops = journey.stops;
    car.dueAt = dueAt;
    this.queue(car, journey.from.position);
    return car;
  }

  /** Takes a car out of the city, wherever it is. */
  remove(car: Car): void {
    if (!car.isOnRoad) this.setWaiting(car.lane, this.waiting.get(car.lane)?.filter((other) => other !== car) ?? []);
    this.leaveRoad(car);
    this.dropDeparted();
    this.cars.delete(car.id);
  }

  private restore({ log, calls }: SnapshotOf<Flow>): void {
    this.log.restore(log);
    for (const car of this.cars.values()) {
      if (car.isOnRoad) this.onRoad.push(car);
      else this.wait(car);
    }
    for (const { turn, car: id, arrival } of calls) {
      const car = this.cars.get(id);
      this.rightOfWay.calls[turn] = car && { car, arrival, beat: this.beat };
    }
  }

  /** Spreads the cars that stay in the city over the room of its lanes. The first are those of the rounds. */
  private populate(): void {
    const { network, rounds, settings, driving } = this.town;
    const random = new Random(this.seed);
    for (const { start, turns } of rounds) {
      const car = this.add(network.tracks[start] as Lane);
      car.route = turns.map((turn) => network.tracks[turn] as Turn);
      this.queue(car);
    }
    const rooms = network.lanes.map((lane) => roomOf(network, lane, settings.congestion));
    let places = rooms.reduce((sum, room) => sum + room, 0);
    for (const [at, lane] of network.lanes.entries()) {
      const pitch = Math.max((lane.length - driving.length - 2 * STOP_MARGIN) / rooms[at], driving.spacing);
      const first = lane.length - STOP_MARGIN - random.next() * (pitch - driving.spacing);
      for (let place = 0; place < rooms[at]; place++) {
        if (random.next() * places-- < settings.cars - this.nextId) this.queue(this.add(lane), first - place * pitch);
      }
    }
  }

  private add(lane: Lane): Car {
    const car = new Car(this.nextId++, lane);
    this.cars.set(car.id, car);
    return car;
  }

  /** Has a car wait for a gap at a position on its lane, or else at the start of the first lane that holds it. */
  private queue(car: Car, position?: number): void {
    const { network, driving } = this.town;
    while (!holdsCar(network, car.lane) && !car.isOnLastLane) this.skipTurn(car);
    car.entryPosition = position ?? driving.length + STOP_MARGIN;
    this.wait(car);
  }

  private wait(car: Car): void {
    if (!this.waiting.get(car.lane)?.push(car)) this.waiting.set(car.lane, [car]);
  }

  private setWaiting(lane: Lane, cars: Car[]): void {
    if (cars.length > 0) this.waiting.set(lane, cars);
    else this.waiting.delete(lane);
  }

  private skipTurn(car: Car): void {
    car.lane = (this.navigator.turnAhead(car, 0) as Turn).to;
    car.next++;
  }

  private decide(): void {
    const { beat, now, driver } = this;
    this.rightOfWay.beat = beat;
    this.lights.update(beat * BEAT, this.claims);
    for (let trip = this.departures.take(now * STEP); trip; trip = this.departures.take(now * STEP)) {
      const car =
        this.cars.size < MAX_FLOWING_CARS ? this.send(trip.journey, Math.round(trip.depart / STEP)) : undefined;
      if (car) car.name = trip.name ?? '';
      else this.counts.turnedAway++;
    }
    this.dropDeparted();
    if (this.waiting.size > 0) this.letWaitingCarsOn();
    for (const car of this.onRoad) {
      if (car.freeUntil > beat || driver.isHeld(car, beat)) continue;
      driver.decide(car, beat);
      car.noteCells();
      if (car.isStanding !== car.standingSince < NOT_YET) this.noteStanding(car);
      if (!car.isOnLastLane) continue;
      const hasArrived = car.stops
        ? car.speed === 0 && goalOf(car) - car.odometer <= NEAR_ENOUGH
        : car.odometerAfter(BEAT) >= goalOf(car);
      if (hasArrived) this.arrive(car);
    }
    this.dropDeparted();
  }

  private letWaitingCarsOn(): void {
    const passing: Car[] = [];
    for (const [lane, cars] of this.waiting) {
      let blockedAt = -1;
      const isLeft = (car: Car): boolean => {
        if (car.entryPosition !== blockedAt && this.enter(car)) return false;
        blockedAt = car.entryPosition;
        const passes = car.passesAt <= this.beat && !car.isOnLastLane;
        if (passes) passing.push(car);
        return !passes;
      };
      this.setWaiting(lane, cars.filter(isLeft));
    }
    for (const car of passing) this.passBy(car);
  }

  /** Sends a car that is off the road on to its next lane, unless that is closed. It takes at least the time to drive. */
  private passBy(car: Car): void {
    const next = this.navigator.turnAhead(car, 0);
    if (next && !this.navigator.isClosed(next.to)) this.skipTurn(car);
    this.queue(car);
    car.passesAt = this.beat + Math.ceil((PASSING_SECONDS + car.lane.length / car.lane.speed) / BEAT);
  }

  private dropDeparted(): void {
    const { onRoad } = this;
    if (!this.hasDeparted) return;
    this.hasDeparted = false;
    let kept = 0;
    for (const car of onRoad) if (car.claims.length > 0) onRoad[kept++] = car;
    if (kept < onRoad.length) onRoad.length = kept;
  }

  /** Puts a waiting car on its lane, at rest, if no car has to brake hard for it. Returns whether its wait is over. */
  private enter(car: Car): boolean {
    const { driving, network } = this.town;
    const { lane, entryPosition } = car;
    if (!holdsCar(network, lane)) {
      this.arrive(car);
      return true;
    }
    let behind: Claim | undefined;
    let ahead = this.claims.last(lane);
    for (; ahead && ahead.position < entryPosition; ahead = ahead.ahead) behind = ahead;
    if (ahead && ahead.position - entryPosition < driving.spacing - 1e-6) return false;
    if (behind) {
      const { speed } = behind.car;
      const needs = driving.reach(behind.position + speed * Math.max(driving.headway, BEAT), speed) + driving.spacing;
      if (needs > entryPosition + 1e-6 || behind.until < Infinity) return false;
      behind.car.freeUntil = 0;
    }
    this.claims.add(new Claim(car, lane, undefined, car.odometer - entryPosition), behind);
    this.onRoad.push(car);
    this.log.record(this.now, car.id, lane.id);
    return true;
  }

  private move(car: Car): void {
    const { claims } = car;
    if (car.speed < WAITING_SPEED) car.beatsLost++;
    if (car.standingSince < NOT_YET) return;
    car.odometer = car.odometerAfter(BEAT);
    car.speed = car.speedAfter(BEAT);
    while (car.current + 1 < claims.length && claims[car.current + 1].start <= car.odometer) {
      const { track, turn } = claims[++car.current];
      this.log.record(this.now, car.id, track.id, Number(!car.chassis));
      if (turn?.isInJunction) this.countCrossing(car);
    }
    this.claims.release(car);
  }

  private countCrossing(car: Car): void {
    const { tally, beat } = this;
    if (car.crossings > 0) tally.countJourney((beat - car.crossedAt) * STEPS_PER_BEAT, car.beatsLost * STEPS_PER_BEAT);
    const turnsClaimed = (car.claims.length - car.current) / 2;
    if (car.id < this.town.rounds.length) tally.countRouteTurn(car.id, car.next - turnsClaimed, this.now);
    tally.turns[Number(car.chassis !== undefined)]++;
    car.crossings++;
    car.crossedAt = beat;
    car.beatsLost = 0;
    car.isClearing = false;
  }

  private noteStanding(car: Car): void {
    car.standingSince = car.isStanding ? this.beat : NOT_YET;
    this.log.record(this.now, car.id, car.isStanding ? STOPPED - car.cause : STARTED, car.blocker?.id ?? -1);
  }

  private arrive(car: Car): void {
    if (car.isRide) {
      const { x, y } = car.isOnRoad ? car.locate(car.odometer) : { x: car.lane.end[0], y: car.lane.end[1] };
      this.arrivals.push({ car: car.id, time: this.beat * BEAT, at: [x, y] });
    }
    this.counts.trips++;
    // A car that drives off the map is taken away in the beat before it would leave its lane.
    const left = car.isOnRoad && !car.stops ? (goalOf(car) - car.odometer) / Math.max(car.speedAfter(BEAT), 1) : 0;
    this.counts.tripSteps += this.now - car.dueAt + left / STEP;
    this.leaveRoad(car);
    this.cars.delete(car.id);
  }

  /** Takes a car out of a gridlock. It gets back on at the first gap further along its way. */
  private pullOff(car: Car): void {
    this.counts.pulledOff++;
    this.log.record(this.now, car.id, PULLED_OFF);
    this.leaveRoad(car);
    this.passBy(car);
  }

  private leaveRoad(car: Car): void {
    this.hasDeparted = true;
    this.claims.releaseAll(car);
    car.freeUntil = 0;
    car.chassis = car.blocker = undefined;
    car.cause = CAUSE.NONE;
    car.refusedAt = car.standingSince = NOT_YET;
  }
}
