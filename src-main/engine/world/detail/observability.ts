import type { LevelRules } from '../../regions/definition';
import type { SiteReading } from '../../regions/observer';
import type { Observation } from '../../regions/planning/site/views';

function clampShare(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/** Importance and attention add to the weighted mean, so that a site without either can still be fully observed. */
export function observe(
  reading: SiteReading,
  { weights, proximityRange }: LevelRules['observer'],
  importance = 0,
  attention = 0,
): Observation {
  const proximity = reading.distance === undefined ? 0 : clampShare(1 - reading.distance / proximityRange);
  const visibility = clampShare(reading.visibility);
  const added = weights.importance * importance + weights.attention * attention;
  const weighted = weights.proximity * proximity + weights.visibility * visibility + added;
  return { proximity, visibility, observability: Math.min(weighted / (weights.proximity + weights.visibility), 1) };
}

/**
 * The level that an observability calls for, given each level's threshold, coarsest first. A level starts at its
 * threshold and lasts until observability is more than `hysteresis` below it.
 */
export function levelFor(observability: number, current: number, thresholds: number[], hysteresis: number): number {
  const finest = thresholds.findLastIndex(
    (threshold, index) => observability >= (index < current ? threshold - hysteresis : threshold),
  );
  return Math.max(finest, 0) + 1;
}

/** The reading of a site that the observer knows nothing of. */
export const OUT_OF_SIGHT: SiteReading = { visibility: 0 };
