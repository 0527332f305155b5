import { cos, sin } from '../../../base/maths';
import { Random } from '../../../base/random';
import type { Point } from '../../observer';
import type { Obstacle, UnitsSettings } from '../settings/schema';
import { norm } from './geometry';
import { UnitTerrain } from './terrain';

export const ROCK_CORNERS = 6;
const TRIES = 60;
/** Between a rock and anything else, in radii of a unit. */
const LANE = 12;

/**
 * Places rocks at random, fewer than asked if no more fit. They keep clear of each other, of obstacles and of units
 * with a set place.
 */
export function scatterRocks({ rocks, size, radius: unitRadius, obstacles, groups }: UnitsSettings): Obstacle[] {
  if (!rocks) return [];
  const random = new Random(rocks.seed);
  const between = (least: number, most: number): number => least + random.next() * (most - least);
  const lane = LANE * unitRadius;
  const open = new UnitTerrain(size, rocks.radius[1] + lane, obstacles);
  const taken = groups.flatMap(({ at }) => at.map(([x, y]) => ({ x, y, radius: 0 })));
  const scattered: Obstacle[] = [];
  for (let misses = 0; scattered.length < rocks.count && misses < TRIES; ) {
    const [x, y, radius] = [between(0, size[0]), between(0, size[1]), between(...rocks.radius)];
    if (!open.isFree(x, y) || taken.some((each) => norm(each.x - x, each.y - y) < each.radius + radius + lane)) {
      misses++;
      continue;
    }
    misses = 0;
    taken.push({ x, y, radius });
    const start = between(0, 1);
    const corners = Array.from({ length: ROCK_CORNERS }, (_, index): Point => {
      const angle = ((index + start + between(0, 0.5)) / ROCK_CORNERS) * 2 * Math.PI;
      const reach = radius * between(0.75, 1);
      return [x + reach * cos(angle), y + reach * sin(angle)];
    });
    scattered.push({ role: 'rock', corners });
  }
  return scattered;
}
