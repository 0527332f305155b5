import { EventQueue, NONE } from '../../../../base/events/event-queue';
import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { Aggregate } from '../aggregates/aggregate';

/** The most metres that anybody is taken to be from the view. */
export const MOST_SLACK = 400;
/** From this many metres beyond the observer's range on, an aggregate counts as far. */
const FAR = 2;
const ENDED = { isGone: true } as Aggregate;

/**
 * Says which aggregates may have come near the view, without looking at the others. One that is beyond the observer's
 * range waits in a queue until the two can have walked that far, however the observer turns.
 */
export class WatchList {
  /** A bound on the metres by which anybody and the observer's range can have closed in on each other, since the start. */
  private approached = 0;
  /** The same for the view itself, which also moves when the observer turns or looks round a corner. */
  private swept = 0;
  /** The near aggregates, and for each the value of `swept` until which it cannot be at the view. */
  private near: Aggregate[] = [];
  private safeUntil: number[] = [];
  /** The far aggregates by their first member, due at a value of `approached`. */
  private readonly far: EventQueue;

  constructor(
    population: number,
    private readonly aggregateOf: (person: number) => Aggregate,
  ) {
    this.far = new EventQueue(population, 1, 512);
  }

  add(aggregate: Aggregate): void {
    this.near.push(aggregate);
    this.safeUntil.push(0);
  }

  remove(aggregate: Aggregate): void {
    this.far.cancel(aggregate.members[0]);
  }

  closeIn(approach: number, sweep: number): void {
    this.approached += Math.min(approach, MOST_SLACK);
    this.swept += Math.min(sweep, MOST_SLACK);
  }

  /**
   * Goes through the aggregates whose slack has run out. `slackOfRange` gives the metres that one is clear of the range.
   * If those are few, `inspect` deals with it and gives the metres that it is clear of the view.
   */
  review(slackOfRange: (aggregate: Aggregate) => number, inspect: (aggregate: Aggregate) => number): void {
    const { near, safeUntil, far, approached, swept } = this;
    for (let leader = far.takeDue(approached); leader !== NONE; leader = far.takeDue(approached))
      this.add(this.aggregateOf(leader));
    // Going down from the end passes over those that `inspect` adds, and lets the last one fill a gap.
    for (let index = near.length - 1; index >= 0; index--) {
      if (safeUntil[index] > swept) continue;
      const each = near[index];
      const slack = each.isGone ? Infinity : slackOfRange(each);
      if (slack <= FAR) {
        safeUntil[index] = swept + Math.min(inspect(each), MOST_SLACK);
        continue;
      }
      if (!each.isGone) far.schedule(each.members[0], Math.floor(approached + Math.min(slack, MOST_SLACK)));
      near[index] = near[near.length - 1];
      safeUntil[index] = safeUntil[near.length - 1];
      near.pop();
      safeUntil.pop();
    }
  }

  /** Ended aggregates are kept as `NONE`, since they have a part in the order of the others. */
  snapshot() {
    const { approached, swept, near, safeUntil, far } = this;
    const leaders = near.map(({ members, isGone }) => (isGone ? NONE : members[0]));
    return { approached, swept, near: leaders, safeUntil, far: far.snapshot() };
  }

  restore({ approached, swept, near, safeUntil, far }: SnapshotOf<WatchList>): void {
    this.approached = approached;
    this.swept = swept;
    this.near = near.map((leader) => (leader === NONE ? ENDED : this.aggregateOf(leader)));
    this.safeUntil = safeUntil.slice();
    this.far.restore(far);
  }
}
