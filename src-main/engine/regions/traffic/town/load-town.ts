import { countText } from '../../../base/count-text';
import type { Place } from '../../../pddl/diagnostic';
import type { LoadContext } from '../../map/simulation';
import type { Point } from '../../observer';
import { Lanes, MAX_TURNS, possibleTurns } from '../city/lanes';
import { largestCircuit, piecesOf } from '../city/pieces';
import { type CityPlan, MAX_ROADS_AT_JUNCTION, roadName } from '../city/plan';
import { distanceBetween } from '../city/polyline';
import { type CarRoute, roundThrough } from '../city/routes';
import { StreetMap } from '../city/street-map';
import { sumoPlan } from '../city/sumo-plan';
import { Driving } from './driving';
import { mazePlan } from './maze';
import { roadListPlan, unknownJunction } from './road-list';
import type { TrafficSettings } from './schema';
import { Town } from './town';
import { LANE_MARGIN, roomOfLanes } from './travel-times';

type Context = LoadContext<TrafficSettings>;

const SOURCES = ['maze', 'roads', 'network'] as const;
const MAX_PIECES_REPORTED = 10;

function fail({ file }: Context, place: Place, code: string, message: string): undefined {
  file.report(place, code, message);
  return undefined;
}

/** Builds and checks the city and its routes. Returns `undefined` after an error. */
export function loadTown(context: Context): Town | undefined {
  const { settings, file } = context;
  const [source, second] = SOURCES.filter((key) => settings[key] !== undefined);
  if (!source) return fail(context, file.placeOf([]), 'bad-setting', 'the city needs "maze", "roads" or "network"');
  if (second) {
    return fail(context, file.placeOfKey([second]), 'bad-setting', `the city is already given by "${source}"`);
  }
  const place = file.placeOf([source]);
  const plan = planOf(context, place);
  const used = plan && connectedRoads(context, plan, place);
  if (!plan || !used) return undefined;
  const driving = new Driving(settings.car);
  const map = new StreetMap(plan, used, driving.length + LANE_MARGIN);
  if (map.roadCount === 0) {
    return fail(context, place, 'short-roads', 'no road is long enough to hold a car between its junctions');
  }
  if (possibleTurns(map) > MAX_TURNS) {
    return fail(context, place, 'too-large', `the city passes the limit of ${countText(MAX_TURNS, 'turn')}`);
  }
  const lanes = new Lanes(map, settings.driveOn ? settings.driveOn === 'left' : plan.leftHand === true);
  const room = roomOfLanes(lanes, driving, settings.congestion);
  if (!closeTraps(context, lanes, room)) return undefined;
  // One place stays free, or no car could ever move on.
  const fit = room.reduce((sum, each) => sum + each, 0) - 1;
  if (settings.cars > fit) {
    const message = `${countText(settings.cars, 'car')} are more than fit: these roads take ${fit.toLocaleString('en')} before every lane is congested`;
    return fail(context, file.placeOf(['cars']), 'too-many-cars', message);
  }
  const routes = routesOf(context, lanes, room);
  return routes && new Town(settings, driving, lanes, room, routes);
}

function planOf(context: Context, place: Place): CityPlan | undefined {
  const { settings, file, source } = context;
  if (settings.maze) return mazePlan(settings.maze, place);
  if (settings.network === undefined) return roadListPlan(settings, file);
  if (Object.hasOwn(source.files, settings.network)) {
    return sumoPlan(source.files[settings.network], settings.network, context.report);
  }
  return fail(context, place, 'missing-file', `there is no file "${settings.network}" in the project's folder`);
}

function connectedRoads(context: Context, plan: CityPlan, place: Place): number[] | undefined {
  const [largest, ...others] = piecesOf(plan);
  if (!largest) return fail(context, place, 'no-roads', 'the city has no road for cars');
  if (others.length > 0 && !context.settings.largestPiece) {
    for (const [road, ...rest] of others.slice(0, MAX_PIECES_REPORTED)) {
      const piece = roadName(plan, road) + (rest.length > 0 ? `, with ${countText(rest.length, 'more road')},` : '');
      const message = `the network is in ${others.length + 1} pieces: ${piece} is not joined to the largest, which has ${roadName(plan, largest[0])}; join them, or set "largestPiece"`;
      fail(context, plan.placeOf(road), 'network-in-pieces', message);
    }
    return undefined;
  }
  const meeting = new Int32Array(plan.junctions.length);
  for (const road of largest) {
    for (const end of [plan.roads[road].from, plan.roads[road].to]) {
      if (++meeting[end] <= MAX_ROADS_AT_JUNCTION) continue;
      const message = `junction ${plan.junctions[end].name} passes the limit of ${MAX_ROADS_AT_JUNCTION} roads`;
      return fail(context, plan.placeOf(road), 'too-large', message);
    }
  }
  return largest;
}

/** Closes the lanes that one-way roads or forbidden turns cut off. Returns whether any lane is left. */
function closeTraps(context: Context, lanes: Lanes, room: Int32Array): boolean {
  const { map } = lanes;
  if (context.settings.maze) return true;
  const isOpen = largestCircuit(lanes.turns);
  const first = isOpen.indexOf(0);
  if (first < 0) return true;
  const place = map.plan.placeOf(map.planned[lanes.roadOf(first)]);
  const name = map.roadName(lanes.roadOf(first));
  if (!isOpen.includes(1)) {
    fail(context, place, 'no-circuit', `a car on ${name} can never come back to it, nor can one on any other road`);
    return false;
  }
  for (const [lane, open] of isOpen.entries()) room[lane] *= open;
  const more = isOpen.length - isOpen.reduce((sum, open) => sum + open, 0) - 1;
  const rest = more > 0 ? `, nor on ${countText(more, 'more such lane')}` : '';
  const message = `cars cannot both reach and leave a lane of ${name}, so none drive on it${rest}`;
  context.file.report(place, 'dead-lane', message, 'warning');
  return true;
}

function routesOf(context: Context, lanes: Lanes, room: Int32Array): CarRoute[] | undefined {
  const { settings, file } = context;
  const { map } = lanes;
  if (settings.routes.length > settings.cars) {
    const message = `each of the ${countText(settings.routes.length, 'route')} needs a car`;
    return fail(context, file.placeOf(['cars']), 'bad-route', message);
  }
  const routes: CarRoute[] = [];
  for (const [index, { name, through }] of settings.routes.entries()) {
    const refuse = (message: string, ...path: (string | number)[]): undefined =>
      fail(context, file.placeOf(['routes', index, ...path]), 'bad-route', message);
    if (routes.some((route) => route.name === name)) return refuse(`there is already a route "${name}"`, 'name');
    const junctions = through.map((waypoint) => junctionAt(map, waypoint));
    const unknown = junctions.indexOf(-1);
    if (unknown >= 0) {
      const known = map.plan.junctions.filter((_, at) => map.junctionOf[at] >= 0).map((junction) => junction.name);
      return refuse(unknownJunction(`${through[unknown]}`, known), 'through', unknown);
    }
    const route = roundThrough(lanes, room, name, junctions);
    if (typeof route === 'number') {
      return refuse(`no car can drive to junction ${map.junctionName(junctions[route])} and back`, 'through', route);
    }
    if (routes.filter(({ start }) => start === route.start).length >= room[route.start]) {
      return refuse('more routes start here than there is room for their cars', 'through', 0);
    }
    routes.push(route);
  }
  return routes;
}

/** Returns the junction that has a name or is nearest to a point, or -1 for an unknown name. */
function junctionAt(map: StreetMap, waypoint: string | Point): number {
  if (typeof waypoint === 'string') {
    return map.junctionOf[map.plan.junctions.findIndex(({ name }) => name === waypoint)] ?? -1;
  }
  const distanceTo = (junction: number): number => distanceBetween(map.junctionPoint(junction), waypoint);
  let nearest = 0;
  for (let junction = 1; junction < map.junctionCount; junction++) {
    if (distanceTo(junction) < distanceTo(nearest)) nearest = junction;
  }
  return nearest;
}
