import { cos, sin, square } from '../../base/maths';
import { Random } from '../../base/random';
import type { ScenerySettings } from '../../project/settings/scene-schema';
import { distance, distanceToSegment } from '../arrangement';
import { Clearance } from '../clearance';
import type { Models } from '../model';
import type { GroundPoint, SceneLayout, SceneryItem } from '../scene';

/** A copy that finds no clear ground in this many draws is left out. */
const TRIES = 12;
const STAND_IN_METRES = 2;
const BUNDLE_SIZE = 64;

/** The ground that scenery stands on. */
export interface SceneryGround {
  /** Whether something of that radius may be scattered there. */
  isClear(point: GroundPoint, radius: number): boolean;
  heightAt(point: GroundPoint): number;
}

/** Level ground that is clear beside the places of a site and their paths. */
export function sceneryGroundOf({
  objects,
  paths,
  unit,
}: Pick<SceneLayout, 'objects' | 'paths' | 'unit'>): SceneryGround {
  const places = objects.filter(({ role }) => role === 'place');
  const discs = bundlesOf(places, ({ home, size }) => [home, home, size * 0.7]);
  const ways = bundlesOf(paths, ([from, to]) => [objects[from].home, objects[to].home, unit * 0.35]);
  const isClearOf = (bundles: Bundle[], point: GroundPoint, radius: number): boolean =>
    bundles.every(
      ({ centre, reach, strips }) =>
        distance(point, centre) > reach + radius ||
        strips.every(([from, to, margin]) => distanceToSegment(point, from, to) >= margin + radius),
    );
  return {
    heightAt: () => 0,
    isClear: (point, radius) => isClearOf(discs, point, radius) && isClearOf(ways, point, radius),
  };
}

/** The ground within `margin` of a line. */
type Strip = [from: GroundPoint, to: GroundPoint, margin: number];

/** Some strips with a circle around them, so that a far point is tested once for them all. */
interface Bundle {
  centre: GroundPoint;
  reach: number;
  strips: Strip[];
}

function bundlesOf<Item>(items: Item[], stripOf: (item: Item) => Strip): Bundle[] {
  return Array.from({ length: Math.ceil(items.length / BUNDLE_SIZE) }, (_, at) => {
    const strips = items.slice(at * BUNDLE_SIZE, (at + 1) * BUNDLE_SIZE).map(stripOf);
    const [[centre]] = strips;
    let reach = 0;
    for (const [from, to, margin] of strips)
      reach = Math.max(reach, distance(from, centre) + margin, distance(to, centre) + margin);
    return { centre, reach, strips };
  });
}

/** `siteCentre` is where entries for each site count from. The same `seed` scatters the same way. */
export function plantScenery(
  scenery: ScenerySettings[],
  models: Models,
  siteCentre: GroundPoint,
  ground: SceneryGround,
  seed: number,
): SceneryItem[] {
  const taken = new Clearance();
  const stand = (copy: Omit<SceneryItem, 'at'>, point: GroundPoint): SceneryItem[] => {
    taken.take(point, copy.size * 0.45);
    return [{ ...copy, at: [point[0], ground.heightAt(point), point[1]] }];
  };
  return scenery.flatMap(({ model, at, scale, turn, scatter, eachSite }, index) => {
    const random = new Random(seed, index);
    const choices = [model].flat();
    const centre: GroundPoint = eachSite ? [siteCentre[0] + at[0], siteCentre[1] + at[1]] : at;
    const copy = (growth: number, degrees: number): Omit<SceneryItem, 'at'> => {
      const file = choices[random.below(choices.length)];
      const size = (models.get(file)?.width ?? STAND_IN_METRES) * scale * growth;
      return { model: models.has(file) ? file : undefined, size, turn: (degrees * Math.PI) / 180 };
    };
    if (!scatter) return stand(copy(1, turn), centre);
    const within = ([x, z]: GroundPoint, radius: number, least = 0): GroundPoint => {
      const reach = Math.sqrt(square(least) + (square(radius) - square(least)) * random.next());
      const angle = 2 * Math.PI * random.next();
      return [x + reach * cos(angle), z + reach * sin(angle)];
    };
    const { count, radius, beyond, groves } = scatter;
    const hearts = Array.from({ length: groves ?? 0 }, () => within(centre, radius, beyond));
    return Array.from({ length: count }).flatMap((): SceneryItem[] => {
      const ornament = copy(0.8 + random.next() * 0.4, 360 * random.next());
      for (let tries = 0; tries < TRIES; tries++) {
        const point = groves
          ? within(hearts[random.below(groves)], ornament.size * Math.sqrt(count / groves) * (0.4 + random.next()))
          : within(centre, radius, beyond);
        if (taken.isFree(point, ornament.size * 0.45) && ground.isClear(point, ornament.size / 2))
          return stand(ornament, point);
      }
      return [];
    });
  });
}
