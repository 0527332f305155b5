import type { Paced } from '../../../../../base/paced';

/** Setting a search up for so many actions costs about a slice. */
export const ACTIONS_PER_SLICE = 128;
/** Costs are rounded up to this part of a slice, so that their sums are exact in any order. */
const GRAIN = 1024;

export type ChargeBudget = (slices: number) => void;

/** Thrown where a rise has spent its budget. */
export class OutOfBudget extends Error {}

/**
 * The search that a rise may still do, in slices: the stretches of work after which a search pauses, each about a
 * millisecond. It never looks at a clock, so it runs out at the same point on every machine.
 */
export class SearchBudget {
  left = Number.POSITIVE_INFINITY;

  spend(slices: number): void {
    this.left -= Math.ceil(slices * GRAIN) / GRAIN;
    if (slices > 0 && this.left < 0) throw new OutOfBudget();
  }

  /** What some work gives, or `otherwise` where the budget runs out in it. */
  unlessSpent<T>(work: () => T, otherwise: T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof OutOfBudget) return otherwise;
      throw error;
    }
  }

  /** Runs a search until it ends or has cost more than is left, and gives its cost, which the caller spends. */
  *metered<T>(begin: (charge: ChargeBudget) => Paced<T>): Paced<{ found?: T; slices: number }> {
    const { left } = this;
    let slices = 0;
    const search = begin((more) => {
      slices += more;
    });
    while (slices <= left) {
      const { done, value } = search.next();
      if (done) return { found: value, slices };
      yield;
    }
    return { slices };
  }
}
