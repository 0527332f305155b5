/** The reach is looked at again after so many world seconds, by when the measured cost shows what it has done. */
const SECONDS_PER_LOOK = 2;
const LEAST_REACH = 0.05;
/** The reach grows by this factor, and only while its square, the growth of the ground in view, fits the budget. */
const GROWTH = 1.1;
/** Over the budget, the reach shrinks to between these shares. */
const SHRINKING = { least: 0.6, most: 0.9 };

/** Decides how far into the observer's view a budget lets the maps have bodies. The nearest are given up last. */
export class MapReach {
  /** The share of the observer's range, from 0 to 1. */
  value = 1;
  private lookedAt = Number.NEGATIVE_INFINITY;

  /** The reach from now on. `cost` and `budget` are what the maps take and may take, in milliseconds a world second. */
  next(cost: number, budget: number | undefined, time: number): number {
    const { value } = this;
    if (budget === undefined) return 1;
    if (time < this.lookedAt + SECONDS_PER_LOOK) return value;
    this.lookedAt = time;
    if (cost * GROWTH * GROWTH < budget) return Math.min(value * GROWTH, 1);
    if (cost <= budget) return value;
    const share = Math.min(Math.max(Math.sqrt(Math.max(budget, 0) / cost), SHRINKING.least), SHRINKING.most);
    return Math.max(value * share, LEAST_REACH);
  }
}
