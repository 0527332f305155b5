import { atan2 } from '../../../base/maths';
import { emptyBodies, isWithin, shapesOf } from '../../map/shapes';
import type { Bodies, Bounds, FrameRequest, Layout, Overlay, OverlayTone } from '../../map/views';
import type { Point } from '../../observer';
import type { CarSighting } from '../run/proxy-positions';
import type { Traffic } from '../run/traffic';
import { STEPS_PER_SECOND } from '../town/driving';
import type { City } from '../town/town';

export const PROXY = 1;
export const ACCURATE = 2;
/** The most shapes of one overlay. */
const MAX_SHAPES = 20_000;

export const LAYERS: Layout['layers'] = [
  { id: 'accurate', label: 'Roads simulated accurately', shownAtFirst: true },
  { id: 'events', label: 'Proxy events of the last second', shownAtFirst: true },
  { id: 'jams', label: 'Congested and closed roads', shownAtFirst: true },
];

export interface CarPose {
  at: Point;
  heading: number;
}

export interface DrawnCar extends CarPose {
  car: number;
  look: number;
  isAccurate: boolean;
}

/** What the layers show of a run. */
export interface StreetState {
  now: number;
  isLit(cell: number): boolean;
  isJammed(road: number): boolean;
  /** The steps of the last second at which a hidden car entered a junction, and the links that they made for. */
  proxyEvents(): { time: number; link: number }[];
}

/** Returns the pose of the middle of a car whose front is at a position along its lane. */
export function poseOf({ town, streets, fleet }: Traffic, car: number, position: number): CarPose {
  const { course, driving } = town;
  course.trail(streets.laneOf(car), streets.turnOf(car), position, driving.wheelbase);
  const body = fleet.has(car) ? fleet.tricycleOf(car) : { bodyX: course.alongX, bodyY: course.alongY };
  return {
    at: [course.x - (body.bodyX * driving.length) / 2, course.y - (body.bodyY * driving.length) / 2],
    heading: atan2(body.bodyY, body.bodyX),
  };
}

/** Guesses for those cars of a lane that the proxy has. */
export function hiddenCarsOf({ town, streets, fleet, proxyPositions }: Traffic, lane: number): CarSighting[] {
  if (streets.first(lane) < 0 || streets.isLaneAccurate(lane)) return [];
  const motions = proxyPositions.estimate(lane);
  const car = streets.crosser(town.lanes.startOf(lane));
  if (car >= 0 && streets.laneOf(car) === lane && !fleet.has(car)) motions.push(proxyPositions.crossing(car));
  return motions;
}

export function bodiesOf(traffic: Traffic, { bounds, limit = Infinity }: FrameRequest): Bodies {
  const { town, fleet, streets } = traffic;
  const { starts, items } = town.lanes.ofRoad;
  const found: DrawnCar[] = [];
  const add = (car: number, position: number): void => {
    if (found.length >= limit) return;
    const { at, heading } = poseOf(traffic, car, position);
    if (bounds && !isWithin(bounds, at[0], at[1])) return;
    found.push({ at, heading, car, look: Number(car < town.routes.length), isAccurate: fleet.has(car) });
  };
  for (let slot = 1; slot <= fleet.count; slot++) add(fleet.carIn(slot), fleet.positionOf(fleet.carIn(slot)));
  const roads = town.index.within(bounds ?? town.index.bounds);
  // A sample goes by the cars' numbers, so that the same ones are in each frame.
  const expected = ((town.settings.cars - fleet.count) * roads.length) / town.map.roadCount;
  const stride = Math.max(Math.ceil(expected / Math.max(limit - found.length, 1)), 1);
  const hasSampled = (lane: number): boolean => {
    for (let car = streets.first(lane); car >= 0; car = streets.behind(car)) if (car % stride === 0) return true;
    return false;
  };
  for (const road of roads) {
    for (let at = starts[road]; at < starts[road + 1]; at++) {
      if (!hasSampled(items[at])) continue;
      for (const { car, position } of hiddenCarsOf(traffic, items[at])) if (car % stride === 0) add(car, position);
    }
  }
  return bodiesFrom(found);
}

export function bodiesFrom(found: DrawnCar[]): Bodies {
  const bodies = emptyBodies(found.length);
  for (const [index, { car, at, heading, look, isAccurate }] of found.entries()) {
    bodies.ids[index] = car;
    [bodies.x[index], bodies.y[index]] = at;
    bodies.heading[index] = heading;
    bodies.look[index] = look;
    bodies.level[index] = isAccurate ? ACCURATE : PROXY;
  }
  return bodies;
}

/** `lit` are the cells of the accurate model. */
export function overlaysOf(traffic: Traffic, lit: ReadonlySet<number>, request: FrameRequest): Overlay[] {
  const { town, streets } = traffic;
  const { lanes, room } = town;
  const { starts, items } = lanes.ofRoad;
  return streetOverlays(town, request, {
    now: streets.now,
    isLit: (cell) => lit.has(cell),
    isJammed(road) {
      for (let at = starts[road]; at < starts[road + 1]; at++) {
        if (streets.isClosed(items[at]) || (room[items[at]] > 1 && streets.isFull(items[at]))) return true;
      }
      return false;
    },
    proxyEvents: () =>
      streets.log
        .since(streets.now - STEPS_PER_SECOND + 1)
        .filter(({ place, detail }) => place >= 0 && detail % 2 === 1)
        .map(({ time, place }) => ({ time, link: lanes.links[lanes.turns.items[place]] })),
  });
}

export function streetOverlays(town: City, request: FrameRequest, state: StreetState): Overlay[] {
  const { map } = town;
  const { layers = [] } = request;
  if (layers.length === 0) return [];
  const bounds: Bounds = request.bounds ?? town.index.bounds;
  const roads = town.index.within(bounds);
  const polygons = (layer: string, tone: OverlayTone, shapes: Point[][]): Overlay => ({
    layer,
    form: 'polygons',
    tone,
    shapes: shapesOf(shapes),
  });
  const piecesOf = (some: number[]): Point[][] => some.slice(0, MAX_SHAPES).flatMap((road) => map.piecesOf(road));
  const overlays: Overlay[] = [];
  if (layers.includes('accurate')) {
    const ends = new Set(roads.flatMap((road) => [map.origins[2 * road], map.origins[2 * road + 1]]));
    const junctions = [...ends].filter((junction) => state.isLit(map.roadCount + junction)).slice(0, MAX_SHAPES);
    const outlines = junctions.map((junction) => map.junctionOutline(junction));
    overlays.push(polygons('accurate', 'fine', piecesOf(roads.filter(state.isLit)).concat(outlines)));
  }
  if (layers.includes('events')) {
    const events = state
      .proxyEvents()
      .filter(({ link }) => isWithin(bounds, ...map.junctionPoint(map.origins[link])))
      .slice(-MAX_SHAPES);
    const circles = events.flatMap(({ time, link }) => [
      ...map.junctionPoint(map.origins[link]),
      4 + (6 * (state.now - time)) / STEPS_PER_SECOND,
    ]);
    overlays.push(polygons('events', 'coarse', piecesOf([...new Set(events.map(({ link }) => link >> 1))])));
    overlays.push({ layer: 'events', form: 'rings', tone: 'event', circles: Float32Array.from(circles) });
  }
  if (layers.includes('jams')) overlays.push(polygons('jams', 'warning', piecesOf(roads.filter(state.isJammed))));
  return overlays;
}
