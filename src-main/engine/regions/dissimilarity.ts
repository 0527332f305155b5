import { meanOf, relativeDifference } from '../base/statistics';
import type { Dissimilarity } from './definition';
import type { Outcome } from './region';

/** The mean relative difference of the counters that both runs know. */
export function counterDissimilarity(reference: Outcome, other: Outcome): Dissimilarity {
  const differences = Object.entries(reference.counters)
    .filter(([name]) => Object.hasOwn(other.counters, name))
    .map(([name, count]) => relativeDifference(count, other.counters[name]));
  return { absolute: meanOf(differences.map(Math.abs)) || 0, signed: meanOf(differences) || 0 };
}
