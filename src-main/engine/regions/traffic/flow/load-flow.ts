import { countText, withCommas } from '../../../base/count-text';
import type { SettingPath } from '../../../project/settings/settings-file';
import type { Point } from '../../observer';
import { possibleTurns } from '../city/lanes';
import { RoadIndex } from '../city/road-index';
import type { CarRoute } from '../city/routes';
import { StreetMap } from '../city/street-map';
import { gatesOf } from '../demand/gates';
import { sumoTrips } from '../demand/sumo-trips';
import { isPossible, MAX_TRIPS, type Trip } from '../demand/trip';
import { ConflictTable } from '../network/conflicts';
import { plannedNetwork } from '../network/from-plan';
import { sumoNetwork } from '../network/from-sumo';
import { type Lane, type Network, Turn } from '../network/network';
import { lastLaneOf, Router } from '../network/router';
import { holdsCar, kerbNear, leaving, reaching, type Spot } from '../network/spots';
import { type CheckedCity, type Context, fail, namedText, refuseCars } from '../town/load-city';
import { junctionAt, junctionsNamed, routesOf } from '../town/load-routes';
import { type Control, lightsSchema } from '../town/schema';
import { MAX_FLOWING_CARS } from './flow';
import { type FlowTown, roomOf } from './flow-town';

export const MAX_FLOWING_TURNS = 500_000;
/** A listed road with less than this many metres between its junctions becomes part of them. */
const SHORTEST_LANE = 1;

type Streets = Pick<FlowTown, 'network' | 'router' | 'index'>;

/** Builds and checks a city of flowing traffic, with its rounds and trips. Returns `undefined` after an error. */
export function loadFlow(context: Context, city: CheckedCity): FlowTown | undefined {
  const { settings, file } = context;
  const network = networkOf(context, city);
  if (!network) return undefined;
  const { map, driving, lanes, tracks } = network;
  const fit = lanes.reduce((sum, lane) => sum + roomOf(network, lane, settings.congestion), 0);
  if (settings.cars > 0 && fit === 0) {
    const message = `a car on ${map.roadName(0)} can never come back to it, nor can one on any other road; give the cars "trips"`;
    return fail(context, file.placeOf(['cars']), 'no-circuit', message);
  }
  if (settings.cars > MAX_FLOWING_CARS) {
    const message = `a city with lights, priority or trips holds at most ${withCommas(MAX_FLOWING_CARS)} cars`;
    return fail(context, file.placeOf(['cars']), 'too-large', message);
  }
  if (settings.cars > fit) return refuseCars(context, fit);
  const streets = { network, router: new Router(network), index: new RoadIndex(map) };
  const rounds = routesOf(context, map, (name, junctions) => roundThrough(streets, name, junctions));
  const [listed, filed] = [listedTrips(context, streets), filedTrips(context, city, streets)];
  const gates = usableGates(context, streets);
  if (!rounds || !listed || !filed || !gates) return undefined;
  const signals = network.programs.map((): Turn[] => []);
  for (const track of tracks) if (track instanceof Turn) signals[track.light]?.push(track);
  const trips = listed.concat(filed).sort((first, second) => first.depart - second.depart);
  const conflicts = new ConflictTable(driving, tracks.length);
  return { settings, driving, map, ...streets, conflicts, signals, rounds, trips, ...gates };
}

function networkOf(context: Context, { plan, sumo, used, driving, place, leftHand }: CheckedCity): Network | undefined {
  const { settings, file } = context;
  const { control, controls = {} } = settings;
  const misplaced = Object.keys(controls).length > 0 ? 'controls' : control && control !== 'stop' && 'control';
  if (sumo && misplaced) {
    const message = 'a SUMO network has its own lights and right of way; only "control": "stop" can replace them';
    return fail(context, file.placeOfKey([misplaced]), 'bad-setting', message);
  }
  const isMirrored = sumo !== undefined && leftHand !== sumo.leftHand;
  if (isMirrored) {
    const message =
      "the network's lanes, lights and right of way are for the other side of the road, so they are not used";
    file.report(file.placeOf(['driveOn']), 'bad-setting', message, 'warning');
  }
  const drawn = sumo?.drawsLanes && !isMirrored ? sumo : undefined;
  const map = new StreetMap(plan, used, drawn ? undefined : SHORTEST_LANE);
  if (map.roadCount === 0) return fail(context, place, 'short-roads', 'no road is longer than its junctions are wide');
  if (possibleTurns(map) > MAX_FLOWING_TURNS) {
    const message = `a city with lights, priority or trips has a limit of ${countText(MAX_FLOWING_TURNS, 'turn')}`;
    return fail(context, place, 'too-large', message);
  }
  if (drawn) return sumoNetwork(drawn, map, driving, control === 'stop');
  const names = Object.keys(controls);
  const named = junctionsNamed(context, map, names, (at) => file.placeOfKey(['controls', names[at]]));
  if (!named) return undefined;
  const given = new Map(named.map((junction, at) => [junction, controls[names[at]]]));
  const controlOf = (junction: number): Control => {
    const isCrossroads = map.mouths.starts[junction + 1] - map.mouths.starts[junction] > 2;
    const usual = control ?? (sumo ? 'priority' : 'stop');
    return given.get(junction) ?? (usual === 'lights' && !isCrossroads ? 'priority' : usual);
  };
  return plannedNetwork(map, driving, { leftHand, lights: settings.lights ?? lightsSchema.parse({}), controlOf });
}

/** Finds the quickest round through the junctions in order. If one is out of reach, returns its index. */
function roundThrough({ network, router }: Streets, name: string, junctions: number[]): CarRoute | number {
  const stops = junctions.map((junction) => reaching(network, junction).lanes.filter((lane) => lane.isOnCircuit));
  const unreached = stops.findIndex((lanes) => lanes.length === 0);
  if (unreached >= 0) return unreached;
  const wishes = { mustLeave: true };
  // It starts on the lane by which the round would come home, so that closing it needs no detour.
  const trial = router.through([...stops, stops[0]], wishes);
  if (!trial) return 0;
  const home = lastLaneOf(trial);
  let from: Lane = home;
  let turns: Turn[] = [];
  const waypoints: number[] = [];
  for (const [leg, goals] of [...stops.slice(1), [home]].entries()) {
    const way = router.between([from], goals, wishes);
    if (!way) return (leg + 1) % stops.length;
    waypoints.push(turns.length);
    turns = turns.concat(way.turns);
    from = lastLaneOf(way);
  }
  return turns.some(({ to }) => holdsCar(network, to))
    ? { name, start: home.id, turns: turns.map(({ id }) => id), waypoints }
    : 0;
}

function listedTrips(context: Context, { network, router, index }: Streets): Trip[] | undefined {
  const { settings, file } = context;
  const trips: Trip[] = [];
  for (const [at, { name, depart, count, every, ...ends }] of (settings.trips ?? []).entries()) {
    const placeOf = (...path: SettingPath) => file.placeOf(['trips', at, ...path]);
    const spotOf = (end: 'from' | 'to', atJunction: typeof leaving): Spot | undefined => {
      const written: string | Point = ends[end];
      if (typeof written !== 'string') return kerbNear(network, index, written) ?? { lanes: [] };
      const junction = junctionAt(context, network.map, written, placeOf(end));
      return junction === undefined ? undefined : atJunction(network, junction);
    };
    const [from, to] = [spotOf('from', leaving), spotOf('to', reaching)];
    if (!from || !to) return undefined;
    const journey = { from, to, stops: true };
    if (!isPossible(router, journey)) {
      const [start, end] = [ends.from, ends.to].map((it) => (typeof it === 'string' ? it : `near ${it.join(', ')}`));
      return fail(context, placeOf(), 'bad-trip', `no car can drive from ${start} to ${end}`);
    }
    if (trips.length + count > MAX_TRIPS) {
      return fail(
        context,
        placeOf('count'),
        'too-large',
        `the list passes the limit of ${withCommas(MAX_TRIPS)} trips`,
      );
    }
    for (let car = 0; car < count; car++) trips.push({ name, depart: depart + car * every, journey });
  }
  return trips;
}

function filedTrips(context: Context, { sumo }: CheckedCity, streets: Streets): Trip[] | undefined {
  const { settings, file, report } = context;
  if (settings.tripFile === undefined) return [];
  const place = file.placeOf(['tripFile']);
  if (!sumo)
    return fail(context, place, 'bad-setting', 'a "tripFile" names the edges of a "network"; list "trips" instead');
  const text = namedText(context, settings.tripFile, place);
  return text === undefined
    ? undefined
    : sumoTrips({ text, file: settings.tripFile, report }, { plan: sumo, ...streets });
}

/** The gates from which a car can reach another one, and those that it can reach. */
function usableGates(
  context: Context,
  { network, router }: Streets,
): Pick<FlowTown, 'entrances' | 'exits'> | undefined {
  const { settings, file } = context;
  if (!settings.throughTraffic) return { entrances: [], exits: [] };
  const { gates: names } = settings.throughTraffic;
  const junctions = names
    ? junctionsNamed(context, network.map, names, (at) => file.placeOf(['throughTraffic', 'gates', at]))
    : gatesOf(network.map);
  if (!junctions) return undefined;
  const [ins, outs] = [leaving, reaching].map((spotOf) =>
    junctions.map((junction) => ({ junction, spot: spotOf(network, junction) })),
  );
  type Gate = (typeof ins)[number];
  const joins = (from: Gate, to: Gate): boolean =>
    from.junction !== to.junction && isPossible(router, { from: from.spot, to: to.spot, stops: false });
  const entrances = ins.filter((from) => outs.some((to) => joins(from, to)));
  const exits = outs.filter((to) => entrances.some((from) => joins(from, to)));
  if (entrances.length > 0) return { entrances, exits };
  const message = 'no car can drive from one gate of the city to another; name the junctions as "gates"';
  return fail(context, file.placeOfKey(['throughTraffic']), 'bad-trip', message);
}
