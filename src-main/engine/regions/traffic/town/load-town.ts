import { countText } from '../../../base/count-text';
import { Lanes, MAX_TURNS, possibleTurns } from '../city/lanes';
import { largestCircuit } from '../city/pieces';
import { roundThrough } from '../city/routes';
import { StreetMap } from '../city/street-map';
import { type CheckedCity, type Context, fail, refuseCars } from './load-city';
import { routesOf } from './load-routes';
import { Town } from './town';
import { LANE_MARGIN, roomOfLanes } from './travel-times';

/** The most junctions of a plan that short roads may merge into one stop sign, which lets in one car at a time. */
const MOST_MERGED = 2;

/** The map of a city of stop signs, or `undefined` if it has a row of roads too short for that model to hold a car. */
export function stopSignMap({ plan, used, driving }: CheckedCity): StreetMap | undefined {
  const map = new StreetMap(plan, used, driving.length + LANE_MARGIN);
  if (map.roadCount === 0 || map.roadCount === used.length) return map;
  const merged = new Int32Array(map.junctionCount);
  return map.junctionOf.every((junction) => junction < 0 || ++merged[junction] <= MOST_MERGED) ? map : undefined;
}

/** Builds and checks a city of stop signs and its routes. Returns `undefined` after an error. */
export function loadTown(
  context: Context,
  { driving, leftHand, place }: CheckedCity,
  map: StreetMap,
): Town | undefined {
  const { settings } = context;
  if (map.roadCount === 0) {
    return fail(context, place, 'short-roads', 'no road is long enough to hold a car between its junctions');
  }
  if (possibleTurns(map) > MAX_TURNS) {
    return fail(context, place, 'too-large', `the city passes the limit of ${countText(MAX_TURNS, 'turn')}`);
  }
  const lanes = new Lanes(map, leftHand);
  const room = roomOfLanes(lanes, driving, settings.congestion);
  if (!closeTraps(context, lanes, room)) return undefined;
  // One place stays free, or no car could ever move on.
  const fit = room.reduce((sum, each) => sum + each, 0) - 1;
  if (settings.cars > fit) return refuseCars(context, fit);
  const routes = routesOf(
    context,
    map,
    (name, junctions) => roundThrough(lanes, room, name, junctions),
    (lane) => room[lane],
  );
  return routes && new Town(settings, driving, lanes, room, routes);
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
