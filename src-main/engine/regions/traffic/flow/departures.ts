import { log1p } from '../../../base/maths';
import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Trip } from '../demand/trip';
import type { FlowTown } from './flow-town';

/** Hands out the project's trips as they become due: the listed ones, and the through traffic. */
export class Departures {
  private listed: number;
  /** The world time at which the next car of the through traffic comes. */
  private nextThrough: number;
  private readonly random: Random;

  constructor(
    private readonly town: FlowTown,
    seed: number,
    saved?: SnapshotOf<Departures>,
  ) {
    this.random = new Random(seed, 3);
    this.listed = saved?.listed ?? 0;
    this.nextThrough = saved?.nextThrough ?? this.drawnGap();
    if (saved) this.random.counter = saved.random;
  }

  snapshot() {
    return { listed: this.listed, nextThrough: this.nextThrough, random: this.random.counter };
  }

  /** The next trip that is due by a time, if any is. */
  take(time: number): Trip | undefined {
    const { trips, entrances, exits } = this.town;
    if (this.listed < trips.length && trips[this.listed].depart <= time) return trips[this.listed++];
    while (this.nextThrough <= time) {
      const depart = this.nextThrough;
      this.nextThrough += this.drawnGap();
      const from = entrances[this.random.below(entrances.length)];
      const others = exits.filter(({ junction }) => junction !== from.junction);
      if (others.length === 0) continue;
      return { depart, journey: { from: from.spot, to: others[this.random.below(others.length)].spot, stops: false } };
    }
    return undefined;
  }

  private drawnGap(): number {
    const perHour = this.town.settings.throughTraffic?.carsPerHour ?? 0;
    return perHour > 0 ? (-log1p(-this.random.next()) * 3600) / perHour : Infinity;
  }
}
