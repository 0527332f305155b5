import { EventLog } from '../../../base/events/event-log';
import { HORIZON, StepQueue } from '../../../base/events/step-queue';
import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { type Exit, Steering, WAIT } from '../steering/steering';
import { STEP, STEPS_PER_SECOND } from '../town/driving';
import type { Town } from '../town/town';
import type { TravelTimes } from '../town/travel-times';
import { CAR, JUNCTION, LANE, NEVER_STEP, StreetRecords, TURNING } from './street-records';
import { TrafficTally } from './tally';

const NONE = -1;
const NEVER = NEVER_STEP;
const FURTHEST = HORIZON - 1;
export const LAST_STEP = 2 ** 29;
const LOGGED_PER_CAR = 24;
export const MAX_LOGGED_EVENTS = 2 ** 22;

const { BEHIND, READY, SOONEST, ENTERED, HOPS, TURN, ON_LANE } = CAR;
const { HEAD, TAIL, SPACE, ARRIVAL, LEFT, END, FIRST_TURN, FLAGS } = LANE;
const { FREE, CROSSER, FIRST_LANE, ACCURATE } = JUNCTION;
const { TARGET, CROSSING, JOURNEY } = TURNING;
/** The most events that are taken at once, and the fewest whose records are worth fetching ahead. */
const BATCH = 128;
const WORTH_FETCHING = 2;
/** This is subtracted from the space of a closed lane. */
const BARRIER = 2 ** 24;

/**
 * Which car is on which lane in what order, and whose turn it is at each stop sign. Both models keep these lists, and
 * out of view they are the whole proxy. Time is in steps. A car joins a lane as it enters the junction before it.
 *
 * The queue of a junction is its lanes in the order of their `ARRIVAL`. A junction has one event: the next arrival at
 * it while it is free, which is an enter event, or else the exit of the crossing car, which lets the next one in.
 */
export class Streets extends StreetRecords {
  now = 0;
  /** Logs each turn taken: the car, the turn, and twice the steps that it waited, plus 1 if the proxy took it. */
  readonly log: EventLog;
  readonly tally: TrafficTally;
  readonly steering: Steering;
  /** This is called for each car that enters an accurate junction. */
  onEnter: (car: number, from: number) => void = () => {};
  private readonly events: StepQueue;
  private readonly due = new Int32Array(BATCH);
  private readonly scratch = new Int32Array(BATCH);
  private readonly travelTimes: TravelTimes;
  private readonly routeCount: number;
  private readonly salt: number;

  /** Makes empty streets, or a copy of a `saved` state. */
  constructor(
    private readonly town: Town,
    seed: number,
    saved?: SnapshotOf<Streets>,
  ) {
    super(town, saved);
    const { cars } = town.settings;
    this.travelTimes = town.travelTimes;
    this.routeCount = town.routes.length;
    this.salt = new Random(seed, 1).below(2 ** 30) | 0;
    this.now = saved?.now ?? 0;
    this.log = new EventLog(Math.min(LOGGED_PER_CAR * cars + 4096, MAX_LOGGED_EVENTS));
    if (saved) this.log.restore(saved.log);
    this.tally = new TrafficTally(town.routes, saved?.tally);
    this.events = new StepQueue(town.map.junctionCount, saved?.events);
    const steered = {
      exitsOf: (lane: number) => this.exitsOf(lane),
      isSeen: (lane: number) => this.isLaneAccurate(lane),
    };
    this.steering = new Steering(steered, saved?.steering);
  }

  override snapshot() {
    const { now, log, tally, events, steering } = this;
    return {
      ...super.snapshot(),
      now,
      log: log.snapshot(),
      tally: tally.snapshot(),
      events: events.snapshot(),
      steering: steering.snapshot(),
    };
  }

  /** Runs the events that are due `now`. */
  runEvents(): void {
    const { events, due, now } = this;
    for (let count = events.take(now, due); count > 0; count = events.take(now, due)) {
      if (count >= WORTH_FETCHING) this.fetch(due, count, this.scratch);
      for (let at = 0; at < count; at++) this.serve(due[at]);
    }
  }

  /** Returns the first car of a lane. As with `behind` and `crosser`, a negative result means that there is none. */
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
    return this.cars[8 * car + ON_LANE];
  }

  /** Returns the car's last turn, which is negative before its first. */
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
    return (this.lanes[8 * lane + FLAGS] & 1) === 1;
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
    if (this.town.room[lane] > 0) this.wake(this.town.lanes.startOf(lane), this.now);
  }

  /** Tells the proxy what is known of a car that it takes over, before its lane or junction is handed over. */
  expect(car: number, ready: number, soonest: number): void {
    this.cars[8 * car + READY] = ready;
    this.cars[8 * car + SOONEST] = soonest;
  }

  setLaneAccurate(lane: number, isAccurate: boolean): void {
    this.lanes[8 * lane + FLAGS] = (this.lanes[8 * lane + FLAGS] & ~1) | Number(isAccurate);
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
    // An event that comes too early finds nobody there, and schedules the next.
    if (due < NEVER) this.events.hasten(junction, Math.min(due, this.now + FURTHEST));
  }

  /** Lets in the car that arrived first, unless it has nowhere to go. */
  private serve(junction: number): void {
    const { lanes, junctions, now } = this;
    if (junctions[4 * junction + FREE] > now) {
      this.wake(junction, now);
      return;
    }
    const chosen = this.findFirst(junction);
    const second = this.secondArrival;
    const turn = lanes[8 * chosen + ARRIVAL] <= now ? this.chooseTurn(chosen) : NONE;
    if (turn === NONE) this.serveOthers(junction);
    else this.wake(junction, Math.min(this.enter(junction, chosen, turn), second));
  }

  /** Cars with nowhere to go let later ones pass. A lane that gains space wakes the junction again. */
  private serveOthers(junction: number): void {
    const { lanes, junctions, now } = this;
    let chosen = NONE;
    for (let lane = junctions[4 * junction + FIRST_LANE]; lane < junctions[4 * junction + 4 + FIRST_LANE]; lane++) {
      const arrival = lanes[8 * lane + ARRIVAL];
      if (arrival > now) this.wake(junction, arrival);
      else if ((chosen === NONE || arrival < lanes[8 * chosen + ARRIVAL]) && this.chooseTurn(lane) !== NONE)
        chosen = lane;
    }
    if (chosen === NONE) return;
    this.enter(junction, chosen, this.chooseTurn(chosen));
    this.wake(junction, now);
  }

  /** A random turn into a lane that has space, back along the same road only for want of another. */
  private chooseTurn(lane: number): number {
    const { lanes } = this;
    const car = lanes[8 * lane + HEAD];
    const hops = this.cars[8 * car + HOPS];
    if (car < this.routeCount) {
      const round = this.town.routes[car].turns;
      return this.isOpen(round[hops % round.length]) ? round[hops % round.length] : NONE;
    }
    const steered = this.steering.has(car) ? this.steeredTurn(car, lane) : undefined;
    if (steered !== undefined) return steered;
    // The random number depends only on the car's own past, so both models send a car the same way.
    const lot = scrambled(scrambled(car ^ this.salt) + hops);
    const first = lanes[8 * lane + FIRST_TURN];
    const onward = lanes[8 * lane + FLAGS] >> 1;
    const turn = first + (Math.imul(lot >>> 17, onward) >> 15);
    if (onward > 0 && this.isOpen(turn)) return turn;
    const other = this.openTurn(first, first + onward, lot & 0x7fff);
    return other === NONE ? this.openTurn(first + onward, lanes[8 * lane + 8 + FIRST_TURN], lot & 0x7fff) : other;
  }

  /** A steered car that is early, or whose lane is full, tries again a second later. */
  private steeredTurn(car: number, lane: number): number | undefined {
    const turn = this.steering.choose(car, lane, this.now);
    if (turn === undefined || (turn !== WAIT && this.isOpen(turn))) return turn;
    this.wake(this.lanes[8 * lane + END], this.now + STEPS_PER_SECOND);
    return NONE;
  }

  /** The turns of a lane onto roads that are not closed. One leads back only for want of another. */
  private exitsOf(from: number): Exit[] {
    const { lanes, turns } = this;
    const exits: Exit[] = [];
    const first = lanes[8 * from + FIRST_TURN];
    for (let turn = first; turn < lanes[8 * from + 8 + FIRST_TURN]; turn++) {
      const lane = turns[3 * turn + TARGET];
      if (turn === first + (lanes[8 * from + FLAGS] >> 1) && exits.length > 0) break;
      if (this.town.room[lane] > 0 && !this.isClosed(lane))
        exits.push({ turn, lane, seconds: turns[3 * turn + JOURNEY] * STEP });
    }
    return exits;
  }

  private openTurn(first: number, end: number, lot: number): number {
    let open = 0;
    for (let turn = first; turn < end; turn++) if (this.isOpen(turn)) open++;
    for (let turn = first, skip = (lot * open) >> 15; turn < end; turn++)
      if (this.isOpen(turn) && skip-- === 0) return turn;
    return NONE;
  }

  private isOpen(turn: number): boolean {
    return this.lanes[8 * this.turns[3 * turn + TARGET] + SPACE] > 0;
  }

  /** Lets a car enter a junction. Returns the arrival of the next car on the lane that it leaves. */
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
    junctions[4 * junction + FREE] = accurate ? NEVER : now + turns[3 * turn + CROSSING];
    junctions[4 * junction + CROSSER] = car;
    cars[8 * car + ENTERED] = now;
    cars[8 * car + HOPS]++;
    cars[8 * car + TURN] = turn;
    this.append(car, turns[3 * turn + TARGET], now + turns[3 * turn + JOURNEY]);
    if (accurate) this.onEnter(car, from);
    return next;
  }

  private append(car: number, lane: number, ready: number): void {
    const { cars, lanes } = this;
    cars[8 * car + BEHIND] = NONE;
    cars[8 * car + READY] = ready;
    cars[8 * car + ON_LANE] = lane;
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
      car === NONE || this.isLaneAccurate(lane)
        ? NEVER
        : Math.max(this.travelTimes.arrival(cars[8 * car + READY], lanes[8 * lane + LEFT]), cars[8 * car + SOONEST]);
    return lanes[8 * lane + ARRIVAL];
  }
}

function scrambled(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}
