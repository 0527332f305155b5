import { cos, sin } from '../../base/maths';
import { Random } from '../../base/random';
import type { Project } from '../../project/project';
import { distance, reachFrom } from '../arrangement';
import { Clearance } from '../clearance';
import { observerStart } from '../layout/layout';
import { plantScenery, type SceneryGround, sceneryGroundOf } from '../layout/scenery';
import type { Country, GroundPoint, SceneLayout, SceneryItem } from '../scene';
import { draped, heightAt, shapeRelief } from './relief';

/** The most scenery items of all sites together. Each site gets an equal share. */
export const MAX_SITE_SCENERY = 200_000;
const ROAD = { step: 10, mostSteps: 200, bend: 0.07, verge: 6 };

export interface SitePlan {
  name: string;
  position: GroundPoint;
  /** The site's layout without scenery. Several sites may share one. */
  layout: SceneLayout;
}

/** Puts the sites at their positions, with roads between those that `joined` pairs, and shapes the land about them. */
export function layOutCountry(project: Project, plans: SitePlan[], joined: [string, string][]): Country {
  const { land, scenery } = project.settings.scene;
  const { models } = plans[0].layout;
  const observer = observerStart(project, { ...plans[0].layout.site, centre: plans[0].position });
  const local = scenery.filter(({ eachSite }) => eachSite);
  const sites = plans.map(({ name, position, layout }, index) => {
    const adorned = plantScenery(local, models, layout.site.centre, sceneryGroundOf(layout), index);
    const own = { ...layout, observer, scenery: adorned.slice(0, MAX_SITE_SCENERY / plans.length) };
    return { name, scene: placed(own, position, turnOfSite(project, index)) };
  });
  const scenes = new Map(sites.map(({ name, scene }) => [name, scene]));
  const roads = joined.flatMap(([from, to], index) => {
    const [start, end] = [scenes.get(from), scenes.get(to)];
    return start && end ? [{ from, to, points: windingRoad(exitOf(start, end), exitOf(end, start), index) }] : [];
  });
  const taken = new Clearance();
  for (const { points } of roads) for (const point of points) taken.take(point, ROAD.verge);
  for (const { scene } of sites)
    scene.scenery = scene.scenery.filter((ornament) => taken.isFree(footOf(ornament), ornament.size / 2));
  const plateaus = sites.map(({ scene: { site, scenery: own } }) => ({
    centre: site.centre,
    radius: Math.max(site.radius, reachFrom(site.centre, own.map(footOf))),
  }));
  for (const { centre, radius } of plateaus) taken.take(centre, radius);
  const relief = shapeRelief(
    plateaus,
    roads.map(({ points }) => points),
    land.hills,
  );
  const treeLine = land.hills * 2.2;
  const ground: SceneryGround = {
    heightAt: (point) => draped(relief, point)[1],
    isClear(point, radius) {
      const height = heightAt(relief, point);
      return height > relief.water / 2 && height <= treeLine && taken.isFree(point, radius);
    },
  };
  const wild = scenery.filter(({ eachSite }) => !eachSite);
  return {
    sites,
    relief,
    roads: roads.map((road) => ({ ...road, points: road.points.map((point) => draped(relief, point)) })),
    scenery: plantScenery(wild, models, [0, 0], ground, -1),
    color: land.color,
    traveller: {
      models: [land.traveller.model ?? []].flat().filter((file) => models.has(file)),
      scale: land.traveller.scale,
    },
  };
}

/** The radians by which the site with an index is turned, so that sites of one problem do not all look alike. */
export function turnOfSite({ settings }: Project, index: number): number {
  return settings.scene.land.turnSites && index > 0 ? new Random(index).next() * 2 * Math.PI : 0;
}

/** Where a point of a site's own layout lies once the site stands at `centre`. */
export function placedPoint(
  point: GroundPoint,
  { pivot, turn }: NonNullable<SceneLayout['placement']>,
  centre: GroundPoint,
): GroundPoint {
  const [cosine, sine] = [cos(turn), sin(turn)];
  const [x, z] = [point[0] - pivot[0], point[1] - pivot[1]];
  return [centre[0] + x * cosine + z * sine, centre[1] + z * cosine - x * sine];
}

function footOf({ at }: SceneryItem): GroundPoint {
  return [at[0], at[2]];
}

function placed(layout: SceneLayout, centre: GroundPoint, turn: number): SceneLayout {
  const placement = { pivot: layout.site.centre, turn };
  const moved = (point: GroundPoint): GroundPoint => placedPoint(point, placement, centre);
  return {
    ...layout,
    placement,
    site: { ...layout.site, centre },
    objects: layout.objects.map((object) => ({
      ...object,
      home: moved(object.home),
      model: object.model && { ...object.model, turn: object.model.turn + (object.role === 'agent' ? 0 : turn) },
    })),
    scenery: layout.scenery.map((ornament) => {
      const [x, z] = moved(footOf(ornament));
      return { ...ornament, at: [x, 0, z], turn: ornament.turn + turn };
    }),
  };
}

/** The place of one site that lies nearest to another. */
function exitOf({ objects, site }: SceneLayout, { site: { centre: goal } }: SceneLayout): GroundPoint {
  return objects.reduce(
    (best, { role, home }) => (role === 'place' && distance(home, goal) < distance(best, goal) ? home : best),
    site.centre,
  );
}

function windingRoad(from: GroundPoint, to: GroundPoint, seed: number): GroundPoint[] {
  const random = new Random(seed);
  const bends = [1, 2, 3].map((waves) => ((random.next() * 2 - 1) * ROAD.bend * 1.5) / waves);
  const steps = Math.max(1, Math.min(ROAD.mostSteps, Math.ceil(distance(from, to) / ROAD.step)));
  const [x, z] = [to[0] - from[0], to[1] - from[1]];
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps;
    const aside = bends.reduce((sum, bend, at) => sum + bend * sin((at + 1) * Math.PI * share), 0);
    return [from[0] + x * share - z * aside, from[1] + z * share + x * aside];
  });
}
