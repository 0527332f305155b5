import { relativeDifference } from '../../base/statistics';
import type { Dissimilarity } from '../definition';
import type { Outcome } from '../region';

/** The counters of each kind of map that say how many got through. */
const THROUGHPUTS = ['arrived', 'arrivals', 'junctions crossed'];

/**
 * Returns how far two runs of a map differ in each mean time and in how many got through, by the counter's name. A wait
 * can be near 0, so its difference is taken as a share of the travel time that it is part of.
 */
export function counterMeasures({ counters: reference }: Outcome, { counters }: Outcome): Map<string, Dissimilarity> {
  const measures = new Map<string, Dissimilarity>();
  for (const name of Object.keys({ ...reference, ...counters })) {
    const [truth, value] = [reference[name] ?? 0, counters[name] ?? 0];
    if (!(name.startsWith('mean ') || THROUGHPUTS.includes(name)) || (truth === 0 && value === 0)) continue;
    const whole = name === 'mean wait' ? Math.max(reference['mean travel time'] ?? 0, truth) : 0;
    const signed = whole > 0 ? (truth - value) / whole : relativeDifference(truth, value);
    measures.set(name, { absolute: Math.abs(signed), signed });
  }
  return measures;
}
