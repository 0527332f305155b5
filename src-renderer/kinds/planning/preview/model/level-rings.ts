import type { WorldView } from '../../../../../src-main/engine/regions/planning/site/views';

export type Thresholds = Pick<WorldView, 'levels' | 'weights' | 'hysteresis' | 'proximityRange'>;

/**
 * The distances from the site's centre, in metres, at which a level starts and ends for one visibility. `Infinity`
 * means at any distance, and a negative number means at none.
 */
export interface LevelRing {
  level: number;
  /** The level starts once the observer is this close. */
  starts: number;
  /** It then lasts until the observer is farther than this. */
  lasts: number;
}

export function levelRings(world: Thresholds, visibility: number, importance = 0, attention = 0): LevelRing[] {
  const { weights } = world;
  const given = weights.visibility * visibility + weights.importance * importance + weights.attention * attention;
  return world.levels.slice(1).map(({ number, observability }) => ({
    level: number,
    starts: farthestWith(observability, world, given),
    lasts: farthestWith(observability - world.hysteresis, world, given),
  }));
}

/**
 * Returns how far along the ground an observer at `height` is from the centre, when its straight distance is `metres`.
 */
export function groundRadius(metres: number, height: number): number | undefined {
  return Number.isFinite(metres) && metres > height ? Math.sqrt(metres * metres - height * height) : undefined;
}

/**
 * Returns the greatest distance that still gives this observability. `given` is the weighted sum of all terms but
 * proximity.
 */
function farthestWith(observability: number, { weights, proximityRange }: Thresholds, given: number): number {
  const lacking = observability * (weights.proximity + weights.visibility) - given;
  if (lacking <= 0) return Number.POSITIVE_INFINITY;
  return lacking > weights.proximity ? -1 : proximityRange * (1 - lacking / weights.proximity);
}
