/** Joins the frames of all maps and the named people into one, in the world's coordinates. */

import { emptyBodies, isWithin } from '../../regions/map/shapes';
import type { Bounds, Overlay } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import { frameOf } from '../../world/maps/views';
import type { World } from '../../world/world';
import { overlap } from './bounds';
import { jointLevel, jointLooks } from './setup';
import type { CityFrame, CityMap, CityRequest, CitySetup } from './views';

/** The most extras and cars in a frame. */
const MOST_BODIES = 30_000;

/** A named person. `site` is an index, and `lane` tells it from the others of that site. */
export interface NamedBody {
  site: number;
  lane: number;
  name: string;
  at: Point;
  heading: number;
  hasBody: boolean;
}

/** Without `world`, the frame has only the named people. */
export function cityFrame(
  setup: CitySetup,
  request: CityRequest,
  people: NamedBody[],
  time: number,
  world?: World,
): CityFrame {
  const { layout, maps, sites } = setup;
  const { bounds, layers, hidden } = request;
  const named = people.filter(({ at, hasBody }) => bounds && isWithin(bounds, ...at) && (hidden || hasBody));
  const parts = world && bounds ? framesWithin(world, maps, bounds, layers) : [];
  const room = parts.reduce((sum, { bodies }) => sum + bodies.ids.length, named.length);
  const { ids, x, y, heading, look, level } = emptyBodies(room);
  const [owners, numbers] = [new Uint16Array(room), new Uint32Array(room)];
  const finest = layout.levels.length;
  const kinds = sites.length + maps.length;
  for (const [at, person] of named.entries()) {
    ids[at] = person.lane * kinds + person.site;
    [x[at], y[at]] = person.at;
    heading[at] = person.heading;
    look[at] = layout.looks.length - 1;
    level[at] = person.hasBody ? finest : 1;
    owners[at] = person.site;
  }
  let count = named.length;
  for (const { map, bodies } of parts) {
    const [owner, looks] = [maps.indexOf(map), jointLooks(map.layout, layout)];
    for (let body = 0; body < bodies.ids.length; body++) {
      level[count] = jointLevel(bodies.level[body], map.layout.levels, layout.levels);
      if (!hidden && level[count] === 1) continue;
      numbers[count] = bodies.ids[body];
      ids[count] = bodies.ids[body] * kinds + sites.length + owner;
      x[count] = bodies.x[body] + map.origin[0];
      y[count] = bodies.y[body] + map.origin[1];
      heading[count] = bodies.heading[body];
      look[count] = looks[bodies.look[body]];
      owners[count++] = owner;
    }
  }
  return {
    time,
    bodies: {
      ids: ids.slice(0, count),
      x: x.slice(0, count),
      y: y.slice(0, count),
      heading: heading.slice(0, count),
      look: look.slice(0, count),
      level: level.slice(0, count),
    },
    overlays: parts.flatMap(({ map, overlays }) => overlays.map((overlay) => moved(overlay, map.origin))),
    names: named.map(({ name }) => name),
    owners,
    numbers,
  };
}

function framesWithin(world: World, maps: CityMap[], bounds: Bounds, layers: string[]) {
  const inView = maps.filter((map) => overlap(map.bounds, bounds));
  const limit = Math.floor(MOST_BODIES / inView.length);
  return inView.map((map) => ({
    map,
    ...frameOf(world.maps, map.name, { bounds: within(bounds, map.origin), layers, everyone: true, limit }),
  }));
}

function within({ min, max }: Bounds, [x, y]: Point): Bounds {
  return { min: [min[0] - x, min[1] - y], max: [max[0] - x, max[1] - y] };
}

function moved(overlay: Overlay, by: Point): Overlay {
  if (overlay.form === 'heat') return { ...overlay, origin: [overlay.origin[0] + by[0], overlay.origin[1] + by[1]] };
  if ('circles' in overlay)
    return { ...overlay, circles: overlay.circles.map((value, at) => value + (by[at % 3] ?? 0)) };
  const { points, starts } = overlay.shapes;
  return { ...overlay, shapes: { starts, points: points.map((value, at) => value + by[at % 2]) } };
}
