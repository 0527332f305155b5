import { describe, expect, it } from 'vitest';
import { Random } from '../../../../../src-main/engine/base/random';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import { tourOf, trafficOf } from '../../../support/traffic';
import {
  carsOf,
  DEAD_ENDS,
  EVERYTHING,
  isInside,
  JAMMED,
  MAZE,
  pavingOf,
  polygonsOf,
  runFor,
  start,
  TOWN,
} from './cities';
import { faultsOfRun, OBSERVERS } from './faults';

const SEEDS = Number(process.env.TRAFFIC_SEEDS ?? 3);

describe.each(Object.keys(OBSERVERS))('under a %s observer', (kind) => {
  it.each(Object.entries({ maze: MAZE, jam: JAMMED, town: TOWN, 'dead ends': DEAD_ENDS }))(
    'no car of the %s is lost, doubled, overlapping, off the road, out of order or too fast',
    (_, settings) => {
      const scenario = trafficOf(settings);
      for (let seed = 1; seed <= SEEDS; seed++) {
        expect(faultsOfRun(scenario, OBSERVERS[kind](scenario, seed), seed, 90), `seed ${seed}`).toEqual([]);
      }
    },
  );

  it('no car gets over a closed bridge, and cars do once it is open', () => {
    const scenario = trafficOf({ cars: 20, maze: { columns: 6, rows: 1, block: 60 }, frameRate: 10 });
    const simulation = start(scenario);
    const observer = OBSERVERS[kind](scenario, 1);
    const eastAfter = (seconds: number) => {
      for (const end = simulation.time + seconds; simulation.time < end; )
        simulation.advance(observer(simulation.time));
      return carsOf(simulation).flatMap(({ id, x }) => (x > 180 ? [id] : []));
    };
    expect(simulation.order({ tool: 'close', at: [180, 31] })).toBe('Closed road C1–D1.');
    const east = eastAfter(60).sort();
    expect(eastAfter(100).sort()).toEqual(east);
    expect(simulation.order({ tool: 'close', at: [180, 31] })).toBe('Opened road C1–D1.');
    expect(eastAfter(60).sort()).not.toEqual(east);
    expect(() => simulation.order({ tool: 'close', at: [180, 60] })).toThrow('There is no road there');
  });
});

describe('what was seen', () => {
  it.each([0.2, 1, 3])('a jam is still there %d s later, as if it had been watched', (pause) => {
    const scenario = trafficOf(JAMMED);
    const watched = runFor(start(scenario), 40, EVERYTHING);
    const errors = Array.from({ length: 8 }).flatMap(() => {
      const standing = carsOf(watched).filter(({ id }) => watched.traffic.fleet.speedOf(id) === 0);
      expect(standing.length).toBeGreaterThan(40);
      const glanced = runFor(runFor(watched.fork(), pause), 0.1, EVERYTHING);
      const truth = new Map(carsOf(runFor(watched, pause + 0.1, EVERYTHING)).map((car) => [car.id, car]));
      const found = new Map(carsOf(glanced).map((car) => [car.id, car]));
      return standing.map(({ id }) => Math.hypot(found.get(id).x - truth.get(id).x, found.get(id).y - truth.get(id).y));
    });
    expect(errors.filter((metres) => metres > 1).length / errors.length).toBeLessThan(0.02);
  });

  it('an exposed road is as the full model has it', () => {
    const scenario = trafficOf({ ...MAZE, cars: 40 });
    const errors = [1, 2, 3, 4].flatMap((seed) => {
      const truth = new Map(carsOf(runFor(start(scenario, seed, 'full'), 20.1)).map((car) => [car.id, car]));
      const exposed = carsOf(runFor(runFor(start(scenario, seed), 20), 0.1, EVERYTHING));
      return exposed.map(({ id, x, y }) => Math.hypot(x - truth.get(id).x, y - truth.get(id).y));
    });
    expect(errors.filter((metres) => metres > 1).length / errors.length).toBeLessThan(0.1);
  });

  it.each(Object.entries({ maze: MAZE, town: TOWN }))(
    'every car in a clear line of sight in the %s is accurate',
    (_, city) => {
      const scenario = trafficOf(city);
      const isPaved = pavingOf(scenario);
      const simulation = start(scenario);
      const observer = { path: tourOf(scenario, 3, 400), loop: false, range: 170, fieldOfView: 90 };
      const random = new Random(5);
      let [inSight, accurate] = [0, 0];
      for (let look = 0; look < 60; look++) {
        const [x, y] = viewpointOnPath(observer, 400 * random.next()).at.map((axis) => axis + 4 * random.next() - 2);
        const [heading, fieldOfView] = [360 * random.next(), [40, 150, 360][look % 3]];
        simulation.advance({ at: [x, y], heading, fieldOfView, range: 170 });
        for (const car of carsOf(simulation)) {
          const distance = Math.hypot(car.x - x, car.y - y);
          const off = Math.acos(Math.cos(Math.atan2(car.y - y, car.x - x) - (heading * Math.PI) / 180));
          let isSeen = distance < 170 && (off * 360) / Math.PI < fieldOfView;
          for (let along = 0; isSeen && along < 1; along += 0.25 / distance) {
            isSeen = isPaved(x + along * (car.x - x), y + along * (car.y - y));
          }
          if (isSeen) expect(car.isAccurate, `look ${look}, car ${car.id}`).toBe(true);
          inSight += Number(isSeen);
          accurate += Number(car.isAccurate);
        }
      }
      expect(inSight).toBeGreaterThan(100);
      expect(accurate).toBeLessThan(0.4 * 60 * city.cars);
    },
  );

  it('buildings stand beside the roads, and never under a car', () => {
    const scenario = trafficOf(TOWN);
    const buildings = scenario.scenery(scenario.layout.bounds).solids.flatMap(({ shapes }) => polygonsOf(shapes));
    const isBuilt = (x: number, y: number) => buildings.some((building) => isInside(building, x, y));
    expect(isBuilt(60, -10)).toBe(true);
    const simulation = start(scenario);
    for (let look = 0; look < 15; look++)
      expect(carsOf(runFor(simulation, 3)).filter(({ x, y }) => isBuilt(x, y))).toEqual([]);
  });
});
