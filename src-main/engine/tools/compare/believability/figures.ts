import { hypot } from '../../../base/maths';
import { estimateOf, quantileOf } from '../../../base/statistics';
import type { VisitedRun } from './visited-run';

/** A level pays where it makes a visited run at least this many times cheaper. Less is within the noise of timing. */
export const PAYING_SAVING = 1.1;
/** Of n pairs of equally dear runs, one kind wins more than half and this times the root of n once in twenty trials. */
const SIGN_TEST = 0.82;
/** A counter may be off by this share of the finest level's, and by what chance explains. */
const FAIR_SHARE = 0.1;

/** The runs of one seed. */
export interface RunPair {
  /** At level 1 between the visits. */
  adaptive: VisitedRun;
  /** At the finest level throughout. */
  finest: VisitedRun;
}

/** Times are milliseconds, and medians over the seeds unless they say otherwise. */
export interface VisitedCost {
  /** Of the pair of runs with the middle saving, so that they bear that out. They include the alibis of arrivals. */
  finest: number;
  adaptive: number;
  /** How many times cheaper the adaptive run is: the median over runs made side by side. Below 1 it is dearer. */
  saving: number;
  /** The saving is at least 1.1, and more pairs of runs saved something than chance explains, or three in four of a few. */
  pays: boolean;
  /** The dearest arrival of an adaptive run. */
  arrival: number;
  /** Asking for everybody's latest story on one arrival, which is no part of the run's time. */
  stories: number;
}

export interface CounterFairness {
  name: string;
  /** Means over the seeds. */
  finest: number;
  adaptive: number;
  isFair: boolean;
}

export function costOf(pairs: readonly RunPair[]): VisitedCost {
  // The code is still being compiled during the first runs.
  const warm = pairs.slice(Math.floor(pairs.length / 3));
  const median = (valueIn: (pair: RunPair) => number): number => quantileOf(warm.map(valueIn), 0.5);
  const savings = warm.map(({ finest, adaptive }) =>
    adaptive.milliseconds > 0 ? finest.milliseconds / adaptive.milliseconds : 1,
  );
  const saving = quantileOf(savings, 0.5);
  const { length } = savings;
  const winsNeeded = Math.min(length / 2 + SIGN_TEST * Math.sqrt(length), 0.75 * length);
  const distances = savings.map((each) => Math.abs(each - saving));
  const middle = warm[distances.indexOf(Math.min(...distances))];
  return {
    finest: middle.finest.milliseconds,
    adaptive: middle.adaptive.milliseconds,
    saving,
    pays: saving >= PAYING_SAVING && savings.filter((each) => each > 1).length >= winsNeeded,
    arrival: median(({ adaptive }) => adaptive.dearestArrival),
    stories: median(({ adaptive }) => adaptive.storyMilliseconds / adaptive.sightings.length),
  };
}

/** `margins` is how many 95% margins count as chance. */
export function fairnessOf(pairs: readonly RunPair[], margins = 1): CounterFairness[] {
  return [...pairs[0].finest.counters.keys()].flatMap((name) => {
    const [finest, adaptive] = (['finest', 'adaptive'] as const).map((side) =>
      estimateOf(pairs.map((pair) => pair[side].counters.get(name) ?? 0)),
    );
    if (!finest || !adaptive) return [];
    // A rare event can miss a few runs altogether, which then show no spread.
    const chance = margins * Math.max(hypot(finest.margin ?? 0, adaptive.margin ?? 0), 3 / pairs.length);
    const isFair = Math.abs(adaptive.mean - finest.mean) <= FAIR_SHARE * Math.abs(finest.mean) + chance;
    return { name, finest: finest.mean, adaptive: adaptive.mean, isFair };
  });
}
