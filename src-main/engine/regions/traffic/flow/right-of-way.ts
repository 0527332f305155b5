import type { Foe } from '../network/conflicts';
import type { Lane, Turn } from '../network/network';
import { STOP_MARGIN } from '../network/spots';
import { BEAT, CAUSE, type Car, type Cause, type Claim, NOT_YET } from './car';
import type { Claims } from './claims';
import type { FlowTown } from './flow-town';
import type { Lights } from './lights';
import type { Navigator } from './navigator';

/** A car with the right of way makes itself known this many seconds before it reaches a junction. */
export const FORESIGHT = 8;
/** A driver who gives way wants to be clear this many seconds before the other car arrives. */
const SAFETY = 1.5;
/** After this many beats of waiting, a driver is let in by those with the right of way. */
const PATIENCE = 40 / BEAT;
/** Below this many metres a second, a car counts as queueing. */
const CRAWL = 1.5;
/** The most turns that a car claims at once, where the lanes between them are too short to wait on. */
const LONGEST_CHAIN = 8;

/** The first car that wants a turn and has not got it: when it last said so, and the world time when it can be there. */
export interface Call {
  car: Car;
  beat: number;
  arrival: number;
}

/**
 * Decides which cars may enter a junction. A car asks at the last moment at which it could still stop at the line. It
 * is let in if its light allows it, it can leave again, every conflicting car that was let in before is sure to be out
 * of its way, and it takes nobody's right of way.
 */
export class RightOfWay {
  beat = 0;
  /** By the id of the turn. A call holds for its beat and the next. */
  readonly calls: (Call | undefined)[];

  constructor(
    private readonly town: FlowTown,
    private readonly claims: Claims,
    private readonly lights: Lights,
    private readonly navigator: Navigator,
  ) {
    this.calls = new Array(town.network.tracks.length).fill(undefined);
  }

  /** Lets a car claim its next turn, which starts `toLine` metres ahead. If it may not, notes the cause in the car. */
  request(car: Car, toLine: number): boolean {
    const { navigator, lights } = this;
    const waiting = firstWaiting(car.lastClaim.ahead);
    if (waiting) return refuse(car, CAUSE.QUEUE, waiting);
    if (!navigator.confirm(car, this.beat)) return refuse(car, CAUSE.STEERED, undefined);
    const first = navigator.turnAhead(car, 0) as Turn;
    const signal = lights.signalOf(first);
    const isClearing = signal === 'y' && car.refusedAt < NOT_YET && car.speed < CRAWL && !lights.isOverdue(first);
    if (signal === 'r' || (signal === 'y' && !isClearing)) {
      car.refusedAt = NOT_YET;
      // Whoever blocked it on green is remembered, or a gridlock that spans several lights would never be seen whole.
      return refuse(car, CAUSE.LIGHT, car.speed === 0 ? car.blocker : undefined);
    }
    const count = this.passableTurns(car, toLine);
    if (count === 0 || !this.findsGap(car, toLine, count)) {
      car.refusedAt = Math.min(car.refusedAt, this.beat);
      if (car.cause === CAUSE.ROOM && this.isImpatient(car)) this.call(car, first, 0);
      if (car.cause === CAUSE.ROOM || car.cause === CAUSE.CLOSED) navigator.thinkAgain(car, this.beat);
      return false;
    }
    for (let left = count; left > 0; left--) {
      const turn = navigator.turnAhead(car, 0) as Turn;
      if (this.calls[turn.id]?.car === car) this.calls[turn.id] = undefined;
      lights.noteCar(turn, this.beat * BEAT);
      this.claims.grant(car, turn);
    }
    car.refusedAt = NOT_YET;
    car.isClearing ||= isClearing;
    return true;
  }

  /** Makes a moving car known at the junctions that it will soon cross without slowing down. */
  announce(car: Car, toLine: number): void {
    const { speed } = car;
    if (speed < CRAWL || car.refusedAt < NOT_YET) return;
    for (let ahead = 0, distance = toLine; distance < FORESIGHT * speed && ahead < LONGEST_CHAIN; ahead++) {
      const turn = this.navigator.turnAhead(car, ahead);
      if (!turn || this.mustHalt(turn)) return;
      if (turn.isInJunction) this.call(car, turn, distance / speed);
      if (turn.approach === 'look') return;
      distance += turn.length + turn.to.length;
    }
  }

  private mustHalt(turn: Turn): boolean {
    const signal = this.lights.signalOf(turn);
    return signal === '' ? turn.approach === 'stop' : signal !== 'G' && signal !== 'g';
  }

  /** How many turns the car must claim to reach a place to wait. It is 0 if something stands in the way. */
  private passableTurns(car: Car, toLine: number): number {
    const { conflicts, driving } = this.town;
    let mustStayClear = false;
    for (let count = 1, distance = toLine; ; count++) {
      const turn = this.navigator.turnAhead(car, count - 1) as Turn;
      const { to } = turn;
      const found = conflicts.of(turn);
      if (this.navigator.isClosed(to)) return Number(refuse(car, CAUSE.CLOSED, undefined));
      for (const foe of found.foes) {
        const holder = this.holderOf(car, turn, distance, foe);
        if (holder?.isStanding) return Number(refuse(car, CAUSE.CROSSING, holder));
      }
      mustStayClear ||= found.mustStayClear;
      if (!mustStayClear) return count;
      const onward = this.navigator.turnAhead(car, count);
      const isShort = to.storage < driving.spacing + STOP_MARGIN && (turn.isInJunction || count > 1);
      const goesOn = isShort && onward !== undefined && count < LONGEST_CHAIN && !this.mustHalt(onward);
      const blocker = (isShort ? firstWaiting(this.claims.last(to)) : undefined) ?? this.fillerOf(to);
      if (blocker) return Number(refuse(car, CAUSE.ROOM, blocker));
      if (!goesOn) return count;
      distance += turn.length + to.length;
    }
  }

  /** The last car of a queue that leaves no room for another on a lane. While all drive on freely, there is room. */
  private fillerOf(lane: Lane): Car | undefined {
    const { spacing } = this.town.driving;
    let room = lane.storage - STOP_MARGIN - spacing;
    let queueing: Car | undefined;
    for (let piece: Lane | undefined = lane; piece; piece = piece.rest) {
      for (let claim = this.claims.last(piece); claim; claim = claim.ahead) {
        const { car } = claim;
        if (piece === lane && car.isStanding && claim.position < 2 * spacing) return car;
        const isSlowing = isQueueing(car);
        // A car that may drive on takes room only if it is held up, and is counted on the last piece that it has claimed.
        if (claim.until < Infinity && (piece.rest || !isSlowing)) continue;
        if (isSlowing) queueing ??= car;
        room -= spacing;
      }
    }
    return room < 0 ? queueing : undefined;
  }

  /** The last car that was let into a conflicting turn, unless it is sure to be out of the way in time. */
  private holderOf(car: Car, turn: Turn, distance: number, foe: Foe): Car | undefined {
    const claim = this.claims.last(foe.turn);
    if (!claim || claim.car === car || claim.position >= foe.clear) return undefined;
    const { driving } = this.town;
    const { speed } = claim.car;
    if (foe.isMerge) {
      const lead = distance + turn.length - (foe.turn.length - claim.position) - driving.spacing;
      return lead >= 0 && driving.reach(lead, speed) >= driving.reach(0, car.speed) ? undefined : claim.car;
    }
    const soonest = driving.secondsToPass(distance + foe.from, car.speed, Math.max(car.speed, driving.topSpeed));
    const braking = Math.min(soonest, speed / driving.braking);
    return claim.position + (speed - 0.5 * driving.braking * braking) * braking >= foe.clear ? undefined : claim.car;
  }

  private findsGap(car: Car, toLine: number, count: number): boolean {
    const { conflicts, driving } = this.town;
    let hasGap = true;
    for (let ahead = 0, distance = toLine; ahead < count; ahead++) {
      const turn = this.navigator.turnAhead(car, ahead) as Turn;
      for (const foe of conflicts.of(turn).foes) {
        if (!hasGap) break;
        const holder = this.holderOf(car, turn, distance, foe);
        const call = this.calls[foe.turn.id];
        if (call && this.givesWay(car, turn, distance, foe, call)) hasGap = refuse(car, CAUSE.GIVING_WAY, call.car);
        else if (holder) hasGap = refuse(car, CAUSE.CROSSING, holder);
      }
      if (!hasGap) this.call(car, turn, driving.secondsToPass(distance, car.speed, Math.max(car.speed, turn.speed)));
      distance += turn.length + turn.to.length;
    }
    return hasGap;
  }

  private givesWay(car: Car, turn: Turn, distance: number, foe: Foe, call: Call): boolean {
    const { car: other, arrival } = call;
    if (!this.isLive(call) || other === car || foe.turn.from === turn.from) return false;
    if (other.cause === CAUSE.ROOM && foe.turn.to !== turn.to) return false;
    const cameFirst =
      other.refusedAt < car.refusedAt ||
      (other.refusedAt === car.refusedAt && car.refusedAt < NOT_YET && other.id < car.id);
    if (this.isImpatient(cameFirst ? other : car)) return cameFirst;
    const precedence = this.precedenceOf(turn, foe);
    if (precedence <= 0) return precedence === 0 && cameFirst;
    // Where all would wait for one another, the first to come goes.
    if (other.cause === CAUSE.GIVING_WAY && other.speed < CRAWL && !cameFirst) return false;
    const { driving } = this.town;
    const seconds = driving.secondsToPass(distance + foe.ownClear, Math.min(car.speed, turn.speed), turn.speed);
    return arrival < this.beat * BEAT + seconds + SAFETY;
  }

  private precedenceOf(turn: Turn, foe: Foe): number {
    if (turn.light < 0 || foe.turn.light < 0) return foe.precedence;
    const isFree = this.lights.signalOf(turn) === 'G';
    const isOtherFree = this.lights.signalOf(foe.turn) === 'G';
    return isFree === isOtherFree ? foe.precedence : Number(isOtherFree) - Number(isFree);
  }

  private isLive({ car, beat }: Call): boolean {
    return beat >= this.beat - 1 && car.isOnRoad;
  }

  private isImpatient({ refusedAt }: Car): boolean {
    return this.beat - refusedAt > PATIENCE;
  }

  private call(car: Car, turn: Turn, seconds: number): void {
    const { beat, calls } = this;
    const arrival = beat * BEAT + seconds;
    const call = calls[turn.id];
    if (!call) calls[turn.id] = { car, beat, arrival };
    else if (call.car === car || !this.isLive(call) || (arrival < call.arrival && call.car.refusedAt === NOT_YET)) {
      call.car = car;
      call.beat = beat;
      call.arrival = arrival;
    }
  }
}

/** Tells whether a car has been refused its turn, crawls without speeding up, or is closing up on one that does. */
function isQueueing(car: Car): boolean {
  const crawls = (each: Car): boolean => each.speedAfter(BEAT) < CRAWL;
  return car.cause > CAUSE.QUEUE || crawls(car) || (car.blocker !== undefined && crawls(car.blocker));
}

function refuse(car: Car, cause: Cause, blocker: Car | undefined): false {
  car.cause = cause;
  car.blocker = blocker;
  return false;
}

/** The car of this claim or of one ahead of it that has yet to be let off the lane. */
function firstWaiting(last: Claim | undefined): Car | undefined {
  for (let claim = last; claim?.until === Infinity; claim = claim.ahead) if (!claim.car.isOnLastLane) return claim.car;
  return undefined;
}
