import type { Paced } from '../../../../../base/paced';

/** Setting up a search for this many actions costs about one slice. */
export const ACTIONS_PER_SLICE = 128;
/** Costs are rounded up to this fraction of a slice, so that their sums are exact in any order. */
const GRAIN = 1024;

export type ChargeBudget = (slices: number) => void;

/** This is thrown when a refinement has spent its budget. */
export class OutOfBudget extends Error {}

/**
 * How much searching a refinement may still do. The unit is a *slice*: the work after which a search pauses, about a
 * millisecond. The budget never reads a clock, so it runs out at the same point on every machine.
 */
export class SearchBudget {
  left = Number.POSITIVE_INFINITY;

  spend(slices: number): void {
    this.left -= Math.ceil(slices * GRAIN) / GRAIN;
    if (slices > 0 && this.left < 0) throw new OutOfBudget();
  }

  /** Returns the result of `work`, or `otherwise` if the budget runs out during it. */
  unlessSpent<T>(work: () => T, otherwise: T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof OutOfBudget) return otherwise;
      throw error;
    }
  }

  /** Runs a search until it ends or costs more than is left. Returns its cost, which the caller must then spend. */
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
