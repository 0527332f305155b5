import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import type { Scenario } from '../../../../../src-main/engine/regions/map/simulation';
import type { Shapes, Viewpoint } from '../../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../../src-main/engine/regions/observer';
import type { TrafficScenario } from '../../../../../src-main/engine/regions/traffic/kind';

export const MAZE = { cars: 90, maze: { columns: 5, rows: 4, block: 60 }, frameRate: 10 };
export const JAMMED = {
  cars: 165,
  maze: { columns: 4, rows: 4, block: 55, loops: 0.5 },
  frameRate: 10,
  congestion: 0.8,
};
/** Bends, two lanes, a one-way road, a slow one, a sharp angle, a dead end and a road too short for a car. */
export const TOWN = {
  cars: 70,
  frameRate: 10,
  junctions: { a: [0, 0], b: [120, 0], c: [120, 90], d: [0, 90], e: [131, 90], f: [220, 120], g: [200, -40] },
  roads: [
    { from: 'a', to: 'b', lanes: 2, name: 'High Street' },
    { from: 'b', to: 'c', speed: 4 },
    {
      from: 'c',
      to: 'd',
      via: [
        [80, 120],
        [40, 120],
      ],
    },
    { from: 'd', to: 'a', oneWay: true },
    { from: 'd', to: 'b' },
    { from: 'c', to: 'e' },
    { from: 'e', to: 'f' },
    { from: 'b', to: 'g' },
  ],
};

/** The longest cars, close together, on a road with a spike in it. */
export const DEAD_ENDS = {
  cars: 40,
  frameRate: 10,
  car: { length: 6, gap: 1, topSpeed: 6, acceleration: 8 },
  junctions: { a: [0, 0], b: [60, 0], c: [60, 50], d: [160, 0] },
  roads: [
    { from: 'a', to: 'b' },
    { from: 'b', to: 'c' },
    {
      from: 'b',
      to: 'd',
      lanes: 2,
      via: [
        [110, 0],
        [104, 3],
      ],
    },
  ],
};

/** Off the streets, so it sees them all. */
export const EVERYTHING: Viewpoint = { at: [-500, -500], heading: 0, fieldOfView: 360, range: 1e5 };

export function start(scenario: TrafficScenario, seed = 1, mode: 'full' | 'adaptive' = 'adaptive') {
  return scenario.start({ seed, mode, job: UNWATCHED });
}

export function runFor(simulation: ReturnType<Scenario['start']>, seconds: number, viewpoint?: Viewpoint) {
  for (const end = simulation.time + seconds - 1e-6; simulation.time < end; ) simulation.advance(viewpoint);
  return simulation;
}

export function carsOf(simulation: ReturnType<Scenario['start']>) {
  const { ids, x, y, heading, level } = simulation.frame().bodies;
  return Array.from(ids, (id, at) => ({ id, x: x[at], y: y[at], heading: heading[at], isAccurate: level[at] === 2 }));
}

export function polygonsOf({ points, starts }: Shapes): Point[][] {
  return Array.from(starts.subarray(1), (end, shape) =>
    Array.from({ length: end - starts[shape] }, (_, at): Point => {
      const corner = 2 * (starts[shape] + at);
      return [points[corner], points[corner + 1]];
    }),
  );
}

export function isInside(polygon: Point[], x: number, y: number): boolean {
  let isIn = false;
  for (let at = 0, before = polygon.length - 1; at < polygon.length; before = at++) {
    const [from, to] = [polygon[before], polygon[at]];
    if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
      isIn = !isIn;
  }
  return isIn;
}

/** Tells whether a point is on a road or in a junction, as the scenery draws them. */
export function pavingOf(scenario: Scenario): (x: number, y: number) => boolean {
  const paved = scenario.scenery(scenario.layout.bounds).patches.flatMap(({ shapes }) => polygonsOf(shapes));
  let last = paved[0];
  return (x, y) => {
    const found = isInside(last, x, y) ? last : paved.find((polygon) => isInside(polygon, x, y));
    last = found ?? last;
    return found !== undefined;
  };
}
