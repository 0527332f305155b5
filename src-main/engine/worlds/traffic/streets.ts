import { EventLog } from '../events/event-log';
import { EventQueue } from '../events/event-queue';
import { Random } from '../random';
import { Tally } from './tally';
import type { Timetable } from './timetable';
import type { Town } from './town';

const NONE = -1;
/** A step later than any other. */
const NEVER = 2 ** 30 - 1;
export const LAST_STEP = 2 ** 29;
const LOGGED_PER_CAR = 24;
export const MAX_LOGGED_EVENTS = 2 ** 22;

// A car is 8 whole numbers: the car behind it; when it would reach the line with nobody ahead, and the soonest that
// it can from where it was last seen; when it took its last turn, how many it has taken, that turn, and its lane.
const BEHIND = 0;
const READY = 1;
const SOONEST = 2;
const ENTERED = 3;
const HOPS = 4;
const TURN = 5;
const LANE = 6;
// A lane is 8: its first and last car; how many more it takes; when its first car stands at the line, and when the
// one before left; the junction at its end; its first turn; and whether the accurate model runs it.
const HEAD = 0;
const TAIL = 1;
const SPACE = 2;
const ARRIVAL = 3;
const LEFT = 4;
const END = 5;
const FIRST_TURN = 6;
const WATCHED = 7;
// A junction is 4: when the last car to enter is clear of it, that car, its first lane, and whether it is accurate.
const FREE = 0;
const CROSSER = 1;
const FIRST_LANE = 2;
const ACCURATE = 3;
// A turn is 4: its lane, the steps to cross, those to the next line, and whether it leads back along the same road.
const TARGET = 0;
const CROSSING = 1;
const JOURNEY = 2;
const BACK = 3;
/** Taken from the space of a closed lane. */
const BARRIER = 2 ** 24;

/**
 * Which car is on which lane in what order, and whose turn it is at each stop sign. Both models keep these lists, and
 * out of view they are the whole proxy. Time is in steps. A car joins a lane as it enters the junction before it.
 *
 * The queue of a junction is its lanes in the order of their `ARRIVAL`. A junction has one event: the next arrival at
 * it while it is free, which is an enter event, or else the exit of the crossing car, which lets the next one in.
 */
export class Streets {
  now = 0;
  /** Of each turn taken: the car, the turn, and twice the steps that it waited, plus 1 where the proxy took it. */
  readonly log: EventLog;
  readonly tally: Tally;
  /** Told of each car that enters an accurate junction. */
  onEnter: (car: number, from: number) => void = () => {};
  private readonly events: EventQueue;
  private readonly cars: Int32Array;
  private readonly lanes: Int32Array;
  private readonly junctions: Int32Array;
  private readonly turns: Int32Array;
  private readonly timetable: Timetable;
  private readonly routeCount: number;
  private readonly salt: number;

  /** Empty streets, or a copy of the `original`. */
  constructor(
    private readonly town: Town,
    seed: number,
    original?: Streets,
  ) {
    const { cars } = town.settings;
    this.timetable = town.timetable;
    this.routeCount = town.routes.length;
    this.salt = new Random(seed, 1).below(2 ** 30) | 0;
    this.now = original?.now ?? 0;
    this.log = original?.log.copy() ?? new EventLog(Math.min(LOGGED_PER_CAR * cars + 4096, MAX_LOGGED_EVENTS));
    this.tally = new Tally(town.routes, original?.tally);
    this.events = original?.events.copy() ?? new EventQueue(town.map.junctionCount, 1, 4096);
    this.cars = original?.cars.slice() ?? new Int32Array(8 * cars);
    this.lanes = original?.lanes.slice() ?? emptyLanes(town);
    this.junctions = original?.junctions.slice() ?? emptyJunctions(town);
    this.turns = original?.turns ?? turnsOf(town);
  }

  /** Runs the events that are due `now`. */
  runEvents(): void {
    const { events, now } = this;
    for (let junction = events.takeDue(now); junction !== NONE; junction = events.takeDue(now)) this.serve(junction);
  }

  /** The first car of a lane; like `behind` and `crosser`, negative where there is none. */
  first(lane: number): number {
    return this.lanes[8 * lane + HEAD];
  }

  behind(car: number): number {
    return this.cars[8 * car + BEHIND];
  }

  crosser(junction: number): number {
    return this.junctions[4 * junction + FREE] > this.now ? this.junctions[4 * junction + CROSSER] : NONE;
  }

  laneOf(car: number): number {
    return this.cars[8 * car + LANE];
  }

  /** Negative before its first. */
  turnOf(car: number): number {
    return this.cars[8 * car + TURN];
  }

  turnsTaken(car: number): number {
    return this.cars[8 * car + HOPS];
  }

  enteredAt(car: number): number {
    return this.cars[8 * car + ENTERED];
  }

  readyAt(car: number): number {
    return this.cars[8 * car + READY];
  }

  leftAt(lane: number): number {
    return this.lanes[8 * lane + LEFT];
  }

  hasArrived(lane: number): boolean {
    return this.lanes[8 * lane + ARRIVAL] <= this.now;
  }

  isLaneAccurate(lane: number): boolean {
    return this.lanes[8 * lane + WATCHED] === 1;
  }

  isClosed(lane: number): boolean {
    return this.lanes[8 * lane + SPACE] < 0;
  }

  isFull(lane: number): boolean {
    return this.lanes[8 * lane + SPACE] === 0;
  }

  /** Puts a car at the back of a lane before the run. */
  place(car: number, lane: number, ready: number): void {
    this.cars[8 * car + TURN] = NONE;
    this.append(car, lane, ready);
  }

  setClosed(lane: number, isClosed: boolean): void {
    if (isClosed !== this.isClosed(lane)) this.lanes[8 * lane + SPACE] += isClosed ? -BARRIER : BARRIER;
    this.wake(this.town.lanes.startOf(lane), this.now);
  }

  /** Tells the proxy what is known of a car that it takes over, before its lane or junction is handed over. */
  expect(car: number, ready: number, soonest: number): void {
    this.cars[8 * car + READY] = ready;
    this.cars[8 * car + SOONEST] = soonest;
  }

  setLaneAccurate(lane: number, isAccurate: boolean): void {
    this.lanes[8 * lane + WATCHED] = Number(isAccurate);
    if (!this.hasArrived(lane)) this.wake(this.lanes[8 * lane + END], this.predictArrival(lane));
  }

  /** The accurate model says when its crossing car is clear, through `clear`. */
  setJunctionAccurate(junction: number, isAccurate: boolean): void {
    this.junctions[4 * junction + ACCURATE] = Number(isAccurate);
    if (isAccurate && this.crosser(junction) !== NONE) this.junctions[4 * junction + FREE] = NEVER;
  }

  /** The first car of an accurate lane stands at the line. */
  arrive(lane: number): void {
    this.lanes[8 * lane + ARRIVAL] = Math.min(this.lanes[8 * lane + ARRIVAL], this.now);
    this.wake(this.lanes[8 * lane + END], this.now);
  }

  clear(junction: number, step: number): void {
    this.junctions[4 * junction + FREE] = step;
    this.wake(junction, step);
  }

  private wake(junction: number, step: number): void {
    const due = Math.max(step, this.junctions[4 * junction + FREE], this.now);
    if (due < NEVER && due < this.events.timeOf(junction)) this.events.schedule(junction, due);
  }

  /** Lets in the car that arrived first, of those that have somewhere to go. */
  private serve(junction: number): void {
    const { lanes, junctions, now } = this;
    const end = junctions[4 * junction + 4 + FIRST_LANE];
    let chosen = NONE;
    let chosenTurn = NONE;
    let arrived = NEVER;
    let next = NEVER;
    if (junctions[4 * junction + FREE] > now) next = now;
    else {
      for (let lane = junctions[4 * junction + FIRST_LANE]; lane < end; lane++) {
        const arrival = lanes[8 * lane + ARRIVAL];
        if (arrival > now) next = Math.min(next, arrival);
        else if (arrival >= arrived) next = now;
        else {
          const turn = this.chooseTurn(lane);
          if (turn === NONE) continue;
          if (chosen !== NONE) next = now;
          chosen = lane;
          chosenTurn = turn;
          arrived = arrival;
        }
      }
    }
    this.wake(junction, chosen === NONE ? next : Math.min(this.enter(junction, chosen, chosenTurn), next));
  }

  /** A random turn into a lane that has space, back along the same road only for want of another. */
  private chooseTurn(lane: number): number {
    const { lanes, turns } = this;
    const car = lanes[8 * lane + HEAD];
    const hops = this.cars[8 * car + HOPS];
    if (car < this.routeCount) {
      const round = this.town.routes[car].turns;
      return lanes[8 * turns[4 * round[hops % round.length] + TARGET] + SPACE] > 0 ? round[hops % round.length] : NONE;
    }
    // Each turn draws a lot that depends only on the car's own past, so both models send a car the same way.
    let lot = Math.imul(Math.imul(car ^ this.salt, 0x9e3779b1) ^ Math.imul(hops, 0x85ebca6b), 0x21f0aaad);
    let best = NONE;
    let highest = 0;
    for (let turn = lanes[8 * lane + FIRST_TURN], end = lanes[8 * lane + 8 + FIRST_TURN]; turn < end; turn++) {
      if (turns[4 * turn + BACK] === 1 && highest > 2 ** 14) break;
      lot = (Math.imul(lot ^ (lot >>> 15), 0x735a2d97) + 0x3779b9) | 0;
      const score = turns[4 * turn + BACK] === 1 ? (lot >>> 18) + 1 : (lot >>> 4) + 2 ** 15;
      if (score > highest && lanes[8 * turns[4 * turn + TARGET] + SPACE] > 0) {
        best = turn;
        highest = score;
      }
    }
    return best;
  }

  /** Gives the arrival of the next car of the lane that it leaves. */
  private enter(junction: number, from: number, turn: number): number {
    const { cars, lanes, junctions, turns, now } = this;
    const car = lanes[8 * from + HEAD];
    const accurate = junctions[4 * junction + ACCURATE];
    if (cars[8 * car + HOPS] > 0) this.tally.countJourney(now - cars[8 * car + ENTERED], now - cars[8 * car + READY]);
    if (car < this.routeCount) this.tally.countRouteTurn(car, cars[8 * car + HOPS], now);
    this.tally.turns[accurate]++;
    this.log.record(now, car, turn, 2 * Math.max(now - cars[8 * car + READY], 0) + 1 - accurate);
    lanes[8 * from + HEAD] = cars[8 * car + BEHIND];
    lanes[8 * from + LEFT] = now;
    const next = this.predictArrival(from);
    if (lanes[8 * from + SPACE]++ === 0) this.wake(this.town.lanes.startOf(from), now);
    junctions[4 * junction + FREE] = accurate ? NEVER : now + turns[4 * turn + CROSSING];
    junctions[4 * junction + CROSSER] = car;
    cars[8 * car + ENTERED] = now;
    cars[8 * car + HOPS]++;
    cars[8 * car + TURN] = turn;
    this.append(car, turns[4 * turn + TARGET], now + turns[4 * turn + JOURNEY]);
    if (accurate) this.onEnter(car, from);
    return next;
  }

  private append(car: number, lane: number, ready: number): void {
    const { cars, lanes } = this;
    cars[8 * car + BEHIND] = NONE;
    cars[8 * car + READY] = ready;
    cars[8 * car + LANE] = lane;
    lanes[8 * lane + SPACE]--;
    if (lanes[8 * lane + HEAD] === NONE) {
      lanes[8 * lane + HEAD] = car;
      this.wake(lanes[8 * lane + END], this.predictArrival(lane));
    } else cars[8 * lanes[8 * lane + TAIL] + BEHIND] = car;
    lanes[8 * lane + TAIL] = car;
  }

  private predictArrival(lane: number): number {
    const { cars, lanes } = this;
    const car = lanes[8 * lane + HEAD];
    lanes[8 * lane + ARRIVAL] =
      car === NONE || lanes[8 * lane + WATCHED] === 1
        ? NEVER
        : Math.max(this.timetable.arrival(cars[8 * car + READY], lanes[8 * lane + LEFT]), cars[8 * car + SOONEST]);
    return lanes[8 * lane + ARRIVAL];
  }
}

function emptyLanes({ lanes, room }: Town): Int32Array {
  const records = new Int32Array(8 * lanes.count + 8);
  for (let lane = 0; lane < lanes.count; lane++) {
    records[8 * lane + HEAD] = NONE;
    records[8 * lane + SPACE] = room[lane];
    records[8 * lane + ARRIVAL] = NEVER;
    records[8 * lane + LEFT] = -(2 ** 20);
    records[8 * lane + END] = lanes.endOf(lane);
    records[8 * lane + 8 + FIRST_TURN] = lanes.turns.starts[lane + 1];
  }
  return records;
}

function emptyJunctions({ lanes }: Town): Int32Array {
  return new Int32Array(4 * lanes.firstAt.length).map((_, at) => (at % 4 === FIRST_LANE ? lanes.firstAt[at >> 2] : 0));
}

function turnsOf({ lanes, timetable }: Town): Int32Array {
  const records = new Int32Array(4 * lanes.sources.length);
  for (let turn = 0; turn < lanes.sources.length; turn++) {
    const lane = lanes.turns.items[turn];
    records[4 * turn + TARGET] = lane;
    records[4 * turn + CROSSING] = timetable.crossings[turn];
    records[4 * turn + JOURNEY] = timetable.crossings[turn] + timetable.drives[lane];
    records[4 * turn + BACK] = Number(lanes.turnsBack(turn));
  }
  return records;
}
