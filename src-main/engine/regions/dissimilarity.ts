import { meanOf, relativeDifference } from '../base/statistics';
import type { Dissimilarity } from './definition';
import type { Outcome } from './region';

/** The mean relative difference of the counters that both runs know. One that is 0 in both says nothing. */
export function counterDissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined {
  const differences = Object.entries(reference.counters)
    .filter(([name, count]) => Object.hasOwn(other.counters, name) && (count !== 0 || other.counters[name] !== 0))
    .map(([name, count]) => relativeDifference(count, other.counters[name]));
  return meanDifference(differences);
}

/** Averages relative differences. Returns `undefined` if there are none. */
export function meanDifference(differences: readonly number[]): Dissimilarity | undefined {
  if (differences.length === 0) return undefined;
  return { absolute: meanOf(differences.map(Math.abs)), signed: meanOf(differences) };
}
