import type { Dissimilarity } from '../../definition';
import { meanDifference } from '../../dissimilarity';
import type { Outcome } from '../../region';
import type { Target } from '../model/model';
import type { Crowd } from './crowd';

export function outcomeOf(crowd: Crowd): Outcome {
  const { model, service, bodies, entrances, time } = crowd;
  const total = (values: ArrayLike<number>, targets: Target[]): number =>
    targets.reduce((sum, { index }) => sum + values[index], 0);
  const [stops, exits] = [true, false].map((isStop) => model.targets.filter(({ station }) => !!station === isStop));
  const arrived = total(service.uses, exits);
  let stuck = 0;
  for (let body = 0; body < bodies.count; body++) if (crowd.isStuck(body)) stuck++;
  const useSeconds = service.useSeconds(time);
  const sample = (targets: Target[]): Float64Array => Float64Array.from(targets, ({ index }) => useSeconds[index]);
  return {
    counters: {
      entered: entrances.entered.reduce((sum, count) => sum + count, 0),
      arrived,
      present: crowd.present,
      stuck,
      'mean travel time': crowd.travelSeconds / (arrived || 1),
      ...(stops.length > 0 && { 'mean wait': total(service.waited, stops) / (total(service.called, stops) || 1) }),
      ...Object.fromEntries(
        model.stations.map(({ settings, targets }) => [`uses of ${settings.name}`, total(service.uses, targets)]),
      ),
    },
    samples: { stations: sample(stops), exits: sample(exits) },
    seen: 0,
    total: 0,
  };
}

/**
 * After Navarro et al.: the mean, over the cells of stations, of the relative difference in their uses summed over time.
 * Where no station is used, the exits count instead. A place that only the other run uses differs by 100%.
 */
export function dissimilarityOf(reference: Outcome, other: Outcome): Dissimilarity | undefined {
  const key = [reference, other].some(({ samples }) => samples.stations.some((sum) => sum > 0)) ? 'stations' : 'exits';
  const shares = [...reference.samples[key]].flatMap((sum, place) => {
    const otherSum = other.samples[key][place];
    return sum > 0 ? [(sum - otherSum) / sum] : otherSum > 0 ? [-1] : [];
  });
  return meanDifference(shares);
}
