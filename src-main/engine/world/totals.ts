/** The figures of all regions of a world, added up. */

import type { Outcome, Region } from '../regions/region';

export function totalCounters(regions: readonly Region[]): Map<string, number | null> {
  const totals = new Map<string, number | null>();
  for (const region of regions) {
    for (const [name, count] of region.counters()) {
      const sum = totals.get(name) ?? null;
      totals.set(name, count === null ? sum : (sum ?? 0) + count);
    }
  }
  return totals;
}

export function totalCensus(regions: readonly Region[]): number[] {
  return regions
    .map((region) => region.census())
    .reduce((sums, census) => sums.map((sum, level) => sum + census[level]));
}

export function totalOutcome(outcomes: readonly Outcome[]): Outcome {
  return outcomes.reduce(joined);
}

function joined(first: Outcome, second: Outcome): Outcome {
  const counters = new Map(Object.entries(first.counters));
  for (const [name, count] of Object.entries(second.counters)) counters.set(name, (counters.get(name) ?? 0) + count);
  const sum = (one?: number, other?: number): number | undefined => (one === undefined ? other : one + (other ?? 0));
  return {
    counters: Object.fromEntries(counters),
    samples: { ...first.samples, ...second.samples },
    seen: first.seen + second.seen,
    total: first.total + second.total,
    overhead: sum(first.overhead, second.overhead),
    seenMilliseconds: sum(first.seenMilliseconds, second.seenMilliseconds),
    failure: first.failure ?? second.failure,
    anchors: sum(first.anchors, second.anchors),
  };
}
