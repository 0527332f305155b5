import { IntegerHeap } from '../../../base/heap';
import { Refusal } from '../../../base/refusal';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Order } from '../../map/views';
import { STEP, STEPS_PER_SECOND } from '../town/driving';

/** In place of a turn, this tells a car to stay at its line. */
export const WAIT = -1;
export const MAX_STEERING_SECONDS = 3600;
/** A steered car allows this many times its time on empty roads. It can wait for a surplus, but not make up a lack. */
const ALLOWANCE = 1.5;
/** A car that is this many seconds late is left to itself again. */
const GIVING_UP = 120;
/** A search for the view gives up after this many lanes. */
const MOST_LANES = 20_000;

/** A turn that a car may take, its lane, and the seconds to the end of that lane. */
export interface Exit {
  turn: number;
  lane: number;
  seconds: number;
}

export interface SteeredStreets {
  exitsOf(lane: number): Exit[];
  isSeen(lane: number): boolean;
}

/**
 * Brings hidden cars into view at chosen times, by making the choices that would otherwise be random. A car takes the
 * longest way that is still in time, and waits out of view for what is left. It keeps all the rules of the road.
 */
export class Steering {
  /** For each steered car, the step at which it should enter the view. */
  readonly dues: Map<number, number>;

  constructor(
    private readonly streets: SteeredStreets,
    saved?: SnapshotOf<Steering>,
  ) {
    this.dues = new Map(saved?.cars.map((car, at) => [car, saved.steps[at]]));
  }

  snapshot() {
    return { cars: [...this.dues.keys()], steps: [...this.dues.values()] };
  }

  has(car: number): boolean {
    return this.dues.size > 0 && this.dues.has(car);
  }

  /** Takes on a car that needs `toLine` seconds to the end of its lane, or throws a `Refusal`. Says what was done. */
  steer(car: number, lane: number, toLine: number, now: number, { amount: seconds }: Order): string {
    if (seconds === undefined || !(seconds >= 0 && seconds <= MAX_STEERING_SECONDS)) {
      throw new Refusal(`Give the seconds from now, from 0 to ${MAX_STEERING_SECONDS}.`);
    }
    if (this.streets.isSeen(lane)) throw new Refusal(`Car ${car} is in view already.`);
    const soonest = toLine + this.secondsToView(lane);
    if (soonest === Infinity) throw new Refusal(`Car ${car} has no way to a road that is in view.`);
    if (soonest > seconds) {
      throw new Refusal(`Car ${car} needs at least ${Math.ceil(soonest)} s to reach the view.`);
    }
    this.dues.set(car, now + Math.round(seconds * STEPS_PER_SECOND));
    return `Car ${car} will enter the view in about ${seconds} s.`;
  }

  /** The turn for a car that is at the end of its lane at a step. It is `undefined` if the view is out of reach. */
  choose(car: number, from: number, step: number): number | undefined {
    const { streets } = this;
    const left = ((this.dues.get(car) ?? step) - step) * STEP;
    const ways = streets
      .exitsOf(from)
      .map(({ turn, lane, seconds }) => ({
        turn,
        needs: streets.isSeen(lane) ? 0 : seconds + this.secondsToView(lane),
      }))
      .filter(({ needs }) => needs < Infinity)
      .sort((first, second) => first.needs - second.needs);
    const way = ways.findLast(({ needs }) => ALLOWANCE * needs <= left) ?? ways[0];
    return way?.needs === 0 && left > 0 ? WAIT : way?.turn;
  }

  /** Lets go of the cars that have come into view or are far too late. */
  review(now: number, laneOf: (car: number) => number): void {
    for (const [car, due] of this.dues) {
      if (this.streets.isSeen(laneOf(car)) || (now - due) * STEP > GIVING_UP) this.dues.delete(car);
    }
  }

  /** The seconds from the end of a lane until a car can turn into one that is in view. */
  private secondsToView(start: number): number {
    const { streets } = this;
    const open = new IntegerHeap();
    const settled = new Set<number>();
    for (open.push(0, start); open.size > 0 && settled.size < MOST_LANES; ) {
      const from = open.pop();
      const { key: elapsed } = open;
      if (settled.has(from)) continue;
      settled.add(from);
      for (const { lane, seconds } of streets.exitsOf(from)) {
        if (streets.isSeen(lane)) return elapsed;
        open.push(elapsed + seconds, lane);
      }
    }
    return Infinity;
  }
}
