import { countText } from '../../../base/count-text';
import type { Place } from '../../../pddl/diagnostic';
import type { Point } from '../../observer';
import { distanceBetween } from '../city/polyline';
import type { CarRoute } from '../city/routes';
import type { StreetMap } from '../city/street-map';
import { type Context, fail } from './load-city';
import { unknownJunction } from './road-list';

/**
 * Checks the rounds that the settings list. `roundThrough` finds one, or gives the index of a junction that is out of
 * reach. `roomOn` says how many rounds may start on a lane.
 */
export function routesOf(
  context: Context,
  map: StreetMap,
  roundThrough: (name: string, junctions: number[]) => CarRoute | number,
  roomOn = (_lane: number): number => Infinity,
): CarRoute[] | undefined {
  const { settings, file } = context;
  if (settings.routes.length > settings.cars) {
    const message = `each of the ${countText(settings.routes.length, 'route')} needs a car`;
    return fail(context, file.placeOf(['cars']), 'bad-route', message);
  }
  const routes: CarRoute[] = [];
  for (const [index, { name, through }] of settings.routes.entries()) {
    const refuse = (message: string, ...path: (string | number)[]): undefined =>
      fail(context, file.placeOf(['routes', index, ...path]), 'bad-route', message);
    if (routes.some((route) => route.name === name)) return refuse(`there is already a route "${name}"`, 'name');
    const junctions = junctionsNamed(context, map, through, (at) => file.placeOf(['routes', index, 'through', at]));
    if (!junctions) return undefined;
    const route = roundThrough(name, junctions);
    if (typeof route === 'number') {
      return refuse(`no car can drive to junction ${map.junctionName(junctions[route])} and back`, 'through', route);
    }
    if (routes.filter(({ start }) => start === route.start).length >= roomOn(route.start)) {
      return refuse('more routes start here than there is room for their cars', 'through', 0);
    }
    routes.push(route);
  }
  return routes;
}

/** Works like `junctionAt` on a list, and stops at the first unknown name. */
export function junctionsNamed(
  context: Context,
  map: StreetMap,
  written: (string | Point)[],
  placeOf: (index: number) => Place,
): number[] | undefined {
  const junctions: number[] = [];
  for (const [index, each] of written.entries()) {
    const junction = junctionAt(context, map, each, placeOf(index));
    if (junction === undefined) return undefined;
    junctions.push(junction);
  }
  return junctions;
}

/** Returns the junction that has a name or is nearest to a point. Reports an unknown name, and returns `undefined`. */
export function junctionAt(
  context: Context,
  map: StreetMap,
  written: string | Point,
  place: Place,
): number | undefined {
  const { junctions } = map.plan;
  if (typeof written === 'string') {
    const junction = map.junctionOf[junctions.findIndex(({ name }) => name === written)] ?? -1;
    if (junction >= 0) return junction;
    const known = junctions.filter((_, at) => map.junctionOf[at] >= 0).map(({ name }) => name);
    return fail(context, place, 'unknown-junction', unknownJunction(written, known));
  }
  const distanceTo = (junction: number): number => distanceBetween(map.junctionPoint(junction), written);
  let nearest = 0;
  for (let junction = 1; junction < map.junctionCount; junction++) {
    if (distanceTo(junction) < distanceTo(nearest)) nearest = junction;
  }
  return nearest;
}
