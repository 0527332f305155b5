import type { Likeness } from './classifier';
import type { CounterFairness, VisitedCost } from './figures';

/** Runs at level 1 under an observer who visits now and then, against runs at the finest level throughout. */
export interface Measurements {
  /** How many runs of each kind its time allowed, and the world seconds and the visits of each. */
  seeds: number;
  seconds: number;
  visits: number;
  /** Of many sites only some are run, without their travellers. */
  sites: { measured: number; all: number };
  cost: VisitedCost;
  /** The project's counters or, where it has none, its deeds. */
  counters: CounterFairness[];
  countsDeeds: boolean;
  isFair: boolean;
  /** How often a classifier tells the two kinds of run apart: by the facts on arrival, and by the latest stories. */
  state: Likeness;
  story: Likeness;
}

/** One result in words, which the command line and the window both show. */
export interface Finding {
  topic: 'cost' | 'fairness' | 'state' | 'story';
  tone: 'good' | 'neutral' | 'bad';
  /** A few words, as `2.4 times cheaper`. */
  headline: string;
  /** Whole sentences with the figures. */
  detail: string;
}

export interface Believability extends Measurements {
  findings: Finding[];
  /** A sentence on the runs that were made. */
  method: string;
}

/** Stands in place of a `Believability`. */
export interface Unmeasured {
  /** Why, as a clause such as `the time ran out before three seeds had run`. */
  unmeasured: string;
  /** The levels are at fault: an arrival found no alibi. */
  hasFailed?: boolean;
}
