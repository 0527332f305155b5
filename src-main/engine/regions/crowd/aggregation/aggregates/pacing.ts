import { square } from '../../../../base/maths';
import { Random } from '../../../../base/random';
import type { Guide } from '../../routes/guide';
import type { Crowd } from '../../run/crowd';
import type { Aggregate } from './aggregate';
import type { FloorOccupancy } from './floor';
import { LegFinder, NO_MOUTH } from './legs';
import type { PassageQueues } from './passage-queues';
import { bulksOf, delayAmong } from './walking-speeds';

/** The longest and the shortest leg, and the piece of a leg that one reading of the floor stands for, in metres. */
const LONGEST_LEG = 40;
export const SHORTEST_LEG = 0.25;
const PIECE = 4;
/** The first reading is taken this many metres ahead, so that a crush comes apart from its front. */
const LOOKING_AHEAD = 0.95;
/** Delays are factors on the time for a metre. From the first on people fan out and do not join, and the second is a crush. */
const HINDERED = 1.36;
const IN_CRUSH = 2.2;
const CRUSH_LEG_SECONDS = 3;
/** Below this delay, the floor is read half as often. */
const QUIET = 1.2;
/** One who fans out compares the densities so many metres to each side, and veers by at most this tangent. */
const ASIDE = 1.5;
const MOST_VEER = 0.6;
/** Bodies stray from the line of a long leg, so it is counted up to this many metres to one side. */
const STRAYING = 2.5;
/** The metres before a passage at which one joins its queue. From there the queue sets the pace, beyond this delay. */
const APPROACH = 3;
const APPROACH_DELAY = 2;
/** The same for one who has only just lost its body. */
const FIRST_APPROACH = 0.5;
/** With fewer seconds than these to go, joining others costs more than it saves. */
const WORTH_JOINING = 6;

/** Chooses how far and how fast an aggregate walks next. Legs are long on open ground, and short in a crush. */
export class Pacing {
  private readonly legs: LegFinder;
  private readonly bulks: number[];
  private readonly source: Random;
  private readonly random = new Random();

  constructor(
    private readonly crowd: Crowd,
    private readonly floor: FloorOccupancy,
    private readonly passages: PassageQueues,
  ) {
    this.legs = new LegFinder(crowd.model);
    this.bulks = bulksOf(crowd.model);
    this.source = new Random(crowd.seed);
  }

  /**
   * Starts a leg of at most `left` metres, and counts the aggregate on the floor. Returns false, and starts none, if its
   * members must go on alone, as they do in a crush and before a passage.
   */
  setOut(aggregate: Aggregate, guide: Guide, left: number): boolean {
    const { legs, random } = this;
    const { x, y, size, speed, radius, members } = aggregate;
    const wanted = Math.min(Math.max(left, SHORTEST_LEG), LONGEST_LEG);
    legs.find(guide, x, y, aggregate.pace * IN_CRUSH < speed ? 0 : wanted);
    const { mouth, toMouth } = legs;
    const isOpen = mouth === NO_MOUTH || toMouth >= wanted;
    // Of those who lose their bodies together, the nearest to a passage must be the first in its queue.
    const approach = size === 1 && aggregate.movedAt === aggregate.formedAt ? FIRST_APPROACH : APPROACH + radius;
    const enters = !isOpen && toMouth <= approach + 1;
    const upToPassage = enters ? toMouth + 0.01 : toMouth - approach;
    aggregate.aheadX = legs.aheadX;
    aggregate.aheadY = legs.aheadY;
    random.branchFrom(this.source, members[0], this.crowd.ticks);
    let counted = this.pace(aggregate, Math.min(legs.metres, isOpen ? wanted : upToPassage), enters);
    const delay = speed / aggregate.pace;
    if (size > 1 && (enters || delay > IN_CRUSH)) {
      aggregate.leg = 0;
      return false;
    }
    if (enters) {
      const wait = this.passages.join(aggregate, mouth);
      const free = aggregate.leg / speed;
      aggregate.pace = aggregate.leg / Math.max(free * Math.min(delay, APPROACH_DELAY), free + wait);
    } else if (isOpen && size === 1 && delay > HINDERED && this.fanOut(aggregate, guide)) {
      counted = aggregate.leg * random.next();
    }
    aggregate.canJoin = isOpen && delay < HINDERED && left > WORTH_JOINING * speed;
    this.floor.put(aggregate, counted, aggregate.leg > PIECE ? STRAYING * (2 * random.next() - 1) : 0);
    return true;
  }

  /**
   * Sets the leg and the pace from the floor ahead. Unless it `isFixed`, the leg ends before a crush, or soon in one.
   * Returns the metres along the leg at which to count the aggregate. They are drawn by the time that it spends there,
   * which gives the right density on average, wherever legs tend to end.
   */
  private pace(aggregate: Aggregate, metres: number, isFixed: boolean): number {
    const { floor, random } = this;
    const { x, y, aheadX, aheadY, speed, size, radius } = aggregate;
    const bulk = this.bulks[aggregate.group];
    const companions = (size - 1) / (Math.PI * square(radius + 1));
    let leg = 0;
    let effort = 0;
    let counted = 0;
    let isQuiet = false;
    do {
      let piece = Math.min(isQuiet ? 2 * PIECE : PIECE, metres - leg);
      const ahead = leg > 0 ? leg + piece / 2 : LOOKING_AHEAD;
      const others = floor.around(x + ahead * aheadX, y + ahead * aheadY, aheadX, aheadY);
      others.along += companions;
      const delay = delayAmong(others, bulk);
      const isLast = delay > IN_CRUSH && !isFixed;
      if (isLast && leg > 0) break;
      if (isLast) piece = Math.min(piece, Math.max((CRUSH_LEG_SECONDS * speed) / delay, SHORTEST_LEG));
      effort += piece * delay;
      if (random.next() * effort < piece * delay) counted = leg + piece * random.next();
      leg += piece;
      isQuiet = leg > 2 * PIECE && effort < QUIET * leg;
      if (isLast) break;
    } while (leg < metres - 1e-9);
    aggregate.leg = leg;
    aggregate.pace = (speed * leg) / effort;
    return counted;
  }

  /** Turns a leg toward the emptier side, as bodies do. Returns false if there is no room for that. */
  private fanOut(aggregate: Aggregate, guide: Guide): boolean {
    const { floor, legs } = this;
    const { x, y, aheadX, aheadY, leg } = aggregate;
    const right = floor.densityAt(x + aheadX - ASIDE * aheadY, y + aheadY + ASIDE * aheadX);
    const left = floor.densityAt(x + aheadX + ASIDE * aheadY, y + aheadY - ASIDE * aheadX);
    const veer = Math.min(Math.max((left - right) / Math.max(leg, 1), -MOST_VEER), MOST_VEER);
    if (!legs.take(guide, x, y, leg * (aheadX - veer * aheadY), leg * (aheadY + veer * aheadX))) return false;
    aggregate.aheadX = legs.aheadX;
    aggregate.aheadY = legs.aheadY;
    return true;
  }
}
