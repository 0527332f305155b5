import { Gunzip } from 'fflate';
import { countText, withCommas } from '../../../base/count-text';
import { decodeText } from '../../../base/decode-text';
import type { Place } from '../../../pddl/diagnostic';
import type { LoadContext } from '../../map/simulation';
import { withBends } from '../city/bends';
import { piecesOf } from '../city/pieces';
import { type CityPlan, MAX_ROADS_AT_JUNCTION, roadName } from '../city/plan';
import { type SumoPlan, sumoPlan } from '../city/sumo-plan';
import { MAX_NETWORK_CHARACTERS } from '../city/sumo-xml';
import { Driving } from './driving';
import { mazePlan } from './maze';
import { roadListPlan } from './road-list';
import type { TrafficSettings } from './schema';
import { LANE_MARGIN } from './travel-times';

export type Context = LoadContext<TrafficSettings>;

/** A plan whose roads are all joined. */
export interface CheckedCity {
  plan: CityPlan;
  /** The plan again, if it comes from a SUMO network. */
  sumo?: SumoPlan;
  /** The roads of the plan that count. */
  used: number[];
  driving: Driving;
  leftHand: boolean;
  /** Where the settings give the city. */
  place: Place;
}

const SOURCES = ['maze', 'roads', 'network'] as const;
const MAX_PIECES_REPORTED = 10;
/** A packed file is unpacked in parts of this many bytes, so that one that grows too large is stopped early. */
const PACKED_PART = 2 ** 14;

export function fail({ file }: Context, place: Place, code: string, message: string): undefined {
  file.report(place, code, message);
  return undefined;
}

export function refuseCars(context: Context, fit: number): undefined {
  const message = `${countText(context.settings.cars, 'car')} are more than fit: these roads take ${withCommas(fit)} before every lane is congested`;
  return fail(context, context.file.placeOf(['cars']), 'too-many-cars', message);
}

/** Reads the city from whichever source the settings name. Returns `undefined` after an error. */
export function loadCity(context: Context): CheckedCity | undefined {
  const { settings, file } = context;
  const [source, second] = SOURCES.filter((key) => settings[key] !== undefined);
  if (!source) return fail(context, file.placeOf([]), 'bad-setting', 'the city needs "maze", "roads" or "network"');
  if (second) {
    return fail(context, file.placeOfKey([second]), 'bad-setting', `the city is already given by "${source}"`);
  }
  const place = file.placeOf([source]);
  const driving = new Driving(settings.car);
  const sumo = networkPlan(context, place);
  const plan = settings.maze ? mazePlan(settings.maze, place) : settings.roads ? listedPlan(context, driving) : sumo;
  const used = plan && connectedRoads(context, plan, place);
  if (!plan || !used) return undefined;
  const leftHand = settings.driveOn ? settings.driveOn === 'left' : plan.leftHand === true;
  return { plan, sumo, used, driving, leftHand, place };
}

/** The text of a file that the settings name, unpacked if it is a `.gz`. Returns `undefined` after an error. */
export function namedText(context: Context, name: string, place: Place): string | undefined {
  const { files, binaries = {} } = context.source;
  if (Object.hasOwn(files, name)) return files[name];
  if (!Object.hasOwn(binaries, name)) {
    return fail(context, place, 'missing-file', `there is no file "${name}" in the project's folder`);
  }
  try {
    return decodeText(unpacked(binaries[name])).text.replace(/\r\n?/g, '\n');
  } catch (error) {
    return fail(context, place, 'bad-file', `"${name}" cannot be unpacked: ${(error as Error).message}`);
  }
}

/** A browser may unpack a file as it downloads it and keep its name, so bytes that are not packed pass as they are. */
function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const parts: Uint8Array[] = [];
  let size = 0;
  const gunzip = new Gunzip((part) => {
    size += part.length;
    if (size > MAX_NETWORK_CHARACTERS) throw new Error(`it passes the limit of ${MAX_NETWORK_CHARACTERS / 2 ** 20} MB`);
    parts.push(part);
  });
  for (let at = 0; at < bytes.length; at += PACKED_PART) {
    gunzip.push(bytes.subarray(at, at + PACKED_PART), at + PACKED_PART >= bytes.length);
  }
  const whole = new Uint8Array(size);
  for (const part of parts.reverse()) {
    size -= part.length;
    whole.set(part, size);
  }
  return whole;
}

function networkPlan(context: Context, place: Place): SumoPlan | undefined {
  const { network } = context.settings;
  if (network === undefined) return undefined;
  const text = namedText(context, network, place);
  return text === undefined ? undefined : sumoPlan(text, network, context.report);
}

function listedPlan({ settings, file }: Context, driving: Driving): CityPlan | undefined {
  const { routes, trips = [], controls = {}, throughTraffic } = settings;
  const named = [routes.map(({ through }) => through), trips.map(({ from, to }) => [from, to]), Object.keys(controls)];
  const plan = roadListPlan(settings, file);
  return (
    plan && withBends(plan, driving.length + LANE_MARGIN, new Set([...named.flat(2), ...(throughTraffic?.gates ?? [])]))
  );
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
