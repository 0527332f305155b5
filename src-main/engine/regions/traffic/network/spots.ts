import type { Point } from '../../observer';
import { bucket } from '../city/disjoint-sets';
import { directionOf, distanceBetween, moved } from '../city/polyline';
import type { RoadIndex } from '../city/road-index';
import { Lane, type Link, type Network } from './network';
import { agreementOf } from './track';

/** A car stands this many metres before its stop line. */
export const STOP_MARGIN = 1;
const FIRST_SEARCH = 30;

/** Where a trip starts or ends: on any of some lanes. Without a position it is their start, or their end. */
export interface Spot {
  lanes: Lane[];
  position?: number;
}

/** Tells whether a car can stand on a lane, clear of both its ends. */
export function holdsCar({ driving }: Network, lane: Lane): boolean {
  return lane.length >= driving.length + 2 * STOP_MARGIN;
}

export function leaving(network: Network, junction: number): Spot {
  return { lanes: linksAt(network, junction, 0).flatMap(({ entries }) => entries) };
}

export function reaching(network: Network, junction: number): Spot {
  return { lanes: linksAt(network, junction, 1).flatMap(({ exits }) => exits) };
}

function linksAt({ map, links }: Network, junction: number, flip: number): Link[] {
  return Array.from(bucket(map.mouths, junction)).flatMap((link) => links.get(link ^ flip) ?? []);
}

/** The nearest place at a kerb where a car can stand. It is one that cars can reach and leave, if there is any. */
export function kerbNear(network: Network, index: RoadIndex, point: Point): Spot | undefined {
  const { min, max } = index.bounds;
  const farthest = distanceBetween(point, min) + distanceBetween(min, max);
  for (const needsCircuit of [true, false]) {
    for (let range = FIRST_SEARCH; range < 4 * (farthest + FIRST_SEARCH); range *= 2) {
      let best: (Spot & { distance: number }) | undefined;
      for (const road of index.around(point[0], point[1], range)) {
        for (const id of bucket(network.inCell, road)) {
          const lane = network.tracks[id];
          if (!(lane instanceof Lane) || lane.fromKerb > 0 || !holdsCar(network, lane)) continue;
          const { distance, position } = nearestOn(lane, point);
          if ((needsCircuit && !lane.isOnCircuit) || distance > (best?.distance ?? range)) continue;
          best = { lanes: [lane], position: standingRoom(network, lane, position), distance };
        }
      }
      if (best) return { lanes: best.lanes, position: best.position };
    }
  }
  return undefined;
}

/** The nearest place at a kerb, and that across the street from it if cars drive the other way there. */
export function kerbsNear(network: Network, index: RoadIndex, point: Point): Spot[] {
  const nearest = kerbNear(network, index, point);
  if (!nearest) return [];
  const [own] = nearest.lanes;
  const opposite = Array.from(bucket(network.inCell, own.cell), (id) => network.tracks[id]).flatMap((lane) =>
    lane instanceof Lane && lane !== own && lane.fromKerb === 0 && lane.isOnCircuit && holdsCar(network, lane)
      ? { lanes: [lane], position: standingRoom(network, lane, nearestOn(lane, point).position) }
      : [],
  );
  return [nearest, ...opposite];
}

function standingRoom({ driving }: Network, lane: Lane, position: number): number {
  return Math.min(Math.max(position, driving.length + STOP_MARGIN), lane.length - STOP_MARGIN);
}

function nearestOn({ line }: Lane, point: Point): { distance: number; position: number } {
  let best = { distance: Infinity, position: 0 };
  for (let at = 1, start = 0; at < line.length; at++) {
    const [from, direction] = [line[at - 1], directionOf(line[at - 1], line[at])];
    const length = distanceBetween(from, line[at]);
    const along = Math.min(Math.max(agreementOf(direction, [point[0] - from[0], point[1] - from[1]]), 0), length);
    const distance = distanceBetween(moved(from, direction, along), point);
    if (distance < best.distance) best = { distance, position: start + along };
    start += length;
  }
  return best;
}
