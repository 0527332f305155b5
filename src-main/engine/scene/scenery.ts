import { Random } from '../worlds/random';
import type { Models } from './models/model';
import type { GroundPoint, Ornament } from './scene';
import type { Scenery } from './schema';

/** A copy that finds no clear ground in this many draws is left out. */
const TRIES = 12;
const STAND_IN_METRES = 2;

/** The ground that scenery stands on. */
export interface Soil {
  /** Undefined where something of that radius may not be scattered. */
  heightIfClear(point: GroundPoint, radius: number): number | undefined;
  heightAt(point: GroundPoint): number;
}

/** Stands scenery about `origin`. The same `seed` scatters it the same way. */
export function plantScenery(
  scenery: Scenery[],
  models: Models,
  origin: GroundPoint,
  soil: Soil,
  seed: number,
): Ornament[] {
  return scenery.flatMap(({ model, at, scale, turn, scatter }, index) => {
    const random = new Random(seed, index);
    const choices = [model].flat();
    const centre: GroundPoint = [origin[0] + at[0], origin[1] + at[1]];
    const copy = (growth: number, degrees: number): Omit<Ornament, 'at'> => {
      const file = choices[random.below(choices.length)];
      const size = (models.get(file)?.width ?? STAND_IN_METRES) * scale * growth;
      return { model: models.has(file) ? file : undefined, size, turn: (degrees * Math.PI) / 180 };
    };
    if (!scatter) return [{ ...copy(1, turn), at: [centre[0], soil.heightAt(centre), centre[1]] }];
    const within = ([x, z]: GroundPoint, radius: number): GroundPoint => {
      const [reach, angle] = [radius * Math.sqrt(random.next()), 2 * Math.PI * random.next()];
      return [x + reach * Math.cos(angle), z + reach * Math.sin(angle)];
    };
    const { count, radius, groves } = scatter;
    const hearts = Array.from({ length: groves ?? 0 }, () => within(centre, radius));
    return Array.from({ length: count }).flatMap((): Ornament[] => {
      const ornament = copy(0.75 + random.next() / 2, 360 * random.next());
      for (let tries = 0; tries < TRIES; tries++) {
        const point = groves
          ? within(hearts[random.below(groves)], ornament.size * Math.sqrt(count / groves) * (0.5 + random.next()))
          : within(centre, radius);
        const height = soil.heightIfClear(point, ornament.size / 2);
        if (height !== undefined) return [{ ...ornament, at: [point[0], height, point[1]] }];
      }
      return [];
    });
  });
}
