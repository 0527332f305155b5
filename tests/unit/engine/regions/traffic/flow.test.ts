import { describe, expect, it } from 'vitest';
import { stateFrom, storedState } from '../../../../../src-main/engine/regions/map/stored-state';
import { loadTraffic, trafficOf } from '../../../support/traffic';
import { carsOf, DEAD_ENDS, EVERYTHING, JAMMED, MAZE, runFor, start, TOWN } from './cities';
import { OBSERVERS } from './faults';
import { faultsOfFlow } from './flow-faults';

const SEEDS = Number(process.env.TRAFFIC_SEEDS ?? 1);
const CROSS = {
  frameRate: 10,
  junctions: { middle: [200, 200], north: [200, 0], east: [400, 200], south: [200, 400], west: [0, 200] },
  roads: ['north', 'east', 'south', 'west'].map((to, at) => ({ from: 'middle', to, priority: at % 2 })),
};
const stream = (from: string, to: string, count = 20, every = 4) => ({ name: from, from, to, count, every });
const through = { throughTraffic: { carsPerHour: 300 } };
const CITIES = {
  'maze of lights': { ...MAZE, cars: 60, control: 'lights', ...through },
  'jam without lights': { ...JAMMED, cars: 110, control: 'priority', ...through },
  'town of all three': { ...TOWN, cars: 30, control: 'priority', controls: { b: 'lights', d: 'stop' }, ...through },
  'dead ends': { ...DEAD_ENDS, cars: 14, control: 'lights', ...through },
};

/** Runs to an end, and gives for each trip's name the least speed that its cars had near the middle junction. */
function slowestAtMiddle(settings: object, seconds: number) {
  const simulation = start(trafficOf({ ...CROSS, ...settings }));
  const slowest: Record<string, number> = {};
  let mostInside = 0;
  while (simulation.time < seconds) {
    const near = carsOf(runFor(simulation, 0.5)).filter(({ x, y }) => Math.hypot(x - 200, y - 200) < 30);
    mostInside = Math.max(mostInside, near.filter(({ x, y }) => Math.hypot(x - 200, y - 200) < 5).length);
    for (const { id } of near) {
      const { name, speed } = simulation.flow.cars.get(id);
      slowest[name] = Math.min(slowest[name] ?? Infinity, speed);
    }
  }
  return { slowest, mostInside, counters: simulation.outcome().counters };
}

describe.each(Object.keys(OBSERVERS))('flowing traffic under a %s observer', (kind) => {
  it.each(Object.entries(CITIES))('no car of the %s is lost, doubled, overlapping or over a red light', (_, city) => {
    const scenario = trafficOf(city);
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { faults, simulation, seenAccurate } = faultsOfFlow(scenario, OBSERVERS[kind](scenario, seed), seed, 120);
      expect(faults, `seed ${seed}`).toEqual([]);
      expect(seenAccurate).toBeGreaterThan(500);
      const [seen, unseen] = [simulation, runFor(start(scenario, seed), 120)].map((run) => run.outcome().counters);
      expect(seen['junctions crossed']).toBeGreaterThan(city.cars * 2);
      expect({ ...seen, 'proxy events': 0 }).toEqual({ ...unseen, 'proxy events': 0 });
    }
  });
});

describe('a junction', () => {
  it('lets the major road through at speed, both ways at once, while the minor one waits', () => {
    const trips = [stream('west', 'east', 20, 7), stream('east', 'west', 20, 7), stream('north', 'south', 5, 20)];
    const { slowest, mostInside, counters } = slowestAtMiddle({ control: 'priority', trips }, 240);
    expect([slowest.west, slowest.east]).toEqual([12, 12]);
    expect(slowest.north).toBeLessThan(6);
    expect([mostInside, counters['trips finished']]).toEqual([2, 45]);
  });

  it('lets a car through on green, and holds one on red until its turn', () => {
    const trips = [stream('north', 'south', 1), stream('west', 'east', 1)];
    const { slowest, counters } = slowestAtMiddle({ control: 'lights', lights: { green: 40 }, trips }, 90);
    expect([slowest.north, slowest.west, counters['trips finished']]).toEqual([12, 0, 2]);
  });

  it('with stop signs stops every car', () => {
    const { slowest } = slowestAtMiddle({ trips: [stream('west', 'east', 1)] }, 60);
    expect(slowest.west).toBe(0);
  });

  it('lets a minor car into a stream without gaps in the end', () => {
    const trips = [stream('west', 'east', 200, 2), { ...stream('north', 'south', 1), depart: 10 }];
    const simulation = runFor(start(trafficOf({ ...CROSS, control: 'priority', trips })), 60);
    const minor = [...simulation.flow.cars.values()].find(({ name }) => name === 'north').id;
    expect(simulation.story(minor).episodes.at(-1).text).toMatch(/^gives way to car \d+ before junction middle$/);
    expect(runFor(simulation, 60).story(minor)).toBeUndefined();
  });

  it('shows its lights', () => {
    const simulation = start(trafficOf({ ...CROSS, control: 'lights' }));
    const counts = () => simulation.frame({ layers: ['lights'] }).overlays.map(({ circles }) => circles.length / 3);
    expect(simulation.frame({ layers: ['lights'] }).overlays.map(({ tone }) => tone)).toEqual([
      'go',
      'caution',
      'warning',
    ]);
    expect([counts(), runFor(simulation, 21) && counts()]).toEqual([
      [2, 0, 2],
      [0, 2, 2],
    ]);
  });
});

describe('a gridlock', () => {
  it('is broken, so that every trip ends', () => {
    const corners = { a: [0, 0], b: [40, 0], c: [40, 40], d: [0, 40] };
    const outside = { A: [-80, 0], B: [40, -80], C: [120, 40], D: [0, 120] };
    const names = Object.keys(corners);
    const roads = names.flatMap((from, at) => [
      { from, to: names[(at + 1) % 4], oneWay: true },
      { from, to: from.toUpperCase(), priority: 1 },
    ]);
    const trips = names.map((from, at) => stream(from.toUpperCase(), names[(at + 3) % 4].toUpperCase(), 8, 1));
    const scenario = trafficOf({
      frameRate: 10,
      junctions: { ...corners, ...outside },
      roads,
      control: 'priority',
      trips,
    });
    const { faults, simulation } = faultsOfFlow(scenario, OBSERVERS.teleporting(scenario, 1), 1, 600, 400);
    expect(faults).toEqual([]);
    expect(simulation.outcome().counters['gridlocks broken']).toBeGreaterThan(0);
    expect(simulation.outcome().counters['trips finished']).toBe(32);
  });
});

describe('trips', () => {
  it("enter and leave at the city's edge, at about the rate that is asked for", () => {
    const simulation = start(trafficOf({ ...CROSS, control: 'priority', throughTraffic: { carsPerHour: 600 } }));
    const ends = new Map();
    while (simulation.time < 600) {
      for (const { id, x, y } of carsOf(runFor(simulation, 1))) {
        const outward = Math.hypot(x - 200, y - 200);
        ends.set(id, [ends.get(id)?.[0] ?? outward, outward]);
      }
    }
    const gone = [...ends].filter(([id]) => !simulation.story(id)).flatMap(([, both]) => both);
    expect(Math.abs(ends.size - 100)).toBeLessThan(30);
    expect([gone.length > 120, Math.min(...gone) > 160]).toEqual([true, true]);
  });

  it.each([
    [{ trips: [{ from: 'west', to: 'eest' }] }, 'there is no junction "eest"; did you mean "east"?'],
    [{ controls: { midle: 'lights' } }, 'did you mean "middle"?'],
    [{ tripFile: 'a.rou.xml' }, 'names the edges of a "network"'],
    [{ throughTraffic: { carsPerHour: 1, gates: ['west', 'west'] } }, 'no car can drive from one gate'],
    [
      { roads: [{ from: 'west', to: 'east', oneWay: true }], trips: [{ from: 'east', to: 'west' }] },
      'no car can drive from east to west',
    ],
  ])('are refused with the cause: %#', (settings, cause) => {
    const { diagnostics } = loadTraffic({ ...CROSS, ...settings });
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
  });
});

describe('a ride', () => {
  const scenario = trafficOf({ ...CROSS, control: 'priority', trips: [] });
  const [from, to] = [
    [50, 210],
    [350, 210],
  ];

  it('goes from kerb to kerb in about its free time, and is then gone', () => {
    const simulation = runFor(start(scenario), 3.3);
    const { rides } = simulation;
    const car = rides.start(from, to);
    expect(rides.whereIs(car)).toMatchObject({ at: [48, expect.closeTo(201.6)], isOnRoad: false });
    expect(runFor(simulation, 15) && rides.whereIs(car).at[0]).toBeGreaterThan(150);
    const [arrival, ...others] = runFor(simulation, 30) && rides.takeArrivals();
    expect(arrival).toMatchObject({ car, at: [expect.closeTo(350, 0), expect.closeTo(201.6)] });
    expect(rides.freeSeconds(from, to)).toBeCloseTo(25, 1);
    expect(arrival.time - 3.3 - 25).toBeLessThan(7);
    expect([others, rides.takeArrivals(), rides.whereIs(car), simulation.census()]).toEqual([
      [],
      [],
      undefined,
      [0, 0],
    ]);
  });

  it('is delayed alike by a closed road, seen or not', () => {
    const times = [undefined, EVERYTHING].map((viewpoint) => {
      const simulation = start(scenario);
      simulation.order({ tool: 'close', at: [300, 200] });
      simulation.rides.start(from, to);
      runFor(simulation, 100, viewpoint).order({ tool: 'close', at: [300, 200] });
      return runFor(simulation, 40, viewpoint).rides.takeArrivals()[0].time;
    });
    expect([times[0] > 110, times[1]]).toEqual([true, times[0]]);
  });

  it('goes round a road that closes on its way', () => {
    const simulation = start(trafficOf({ maze: { columns: 4, rows: 2, loops: 1 }, control: 'priority', trips: [] }));
    simulation.rides.start([60, 45], [260, 45]);
    runFor(simulation, 2).order({ tool: 'close', at: [160, 40] });
    expect(runFor(simulation, 90).rides.takeArrivals().length).toBe(1);
  });

  it('can be cancelled, and is refused where there is no way', () => {
    const simulation = start(scenario);
    const car = simulation.rides.start(from, to);
    runFor(simulation, 5, EVERYTHING).rides.cancel(car);
    expect([simulation.census(), runFor(simulation, 60).rides.takeArrivals()]).toEqual([[0, 0], []]);
    const oneWay = start(trafficOf({ ...CROSS, roads: [{ from: 'west', to: 'east', oneWay: true }], trips: [] }));
    expect(() => oneWay.rides.start(to, from)).toThrow('No car can drive from near 350, 210');
  });
});

describe('a run of flowing traffic', () => {
  it.each(Object.entries(CITIES))('of the %s goes on alike from a stored state', (_, city) => {
    const scenario = trafficOf({
      ...city,
      routes: [
        {
          name: 'r',
          through: [
            [0, 0],
            [150, 90],
          ],
        },
      ],
    });
    const viewpoint = { at: [30, 30], heading: 0, fieldOfView: 200, range: 100 };
    const original = runFor(start(scenario), 47.3, viewpoint);
    original.rides.start([0, 0], [150, 90]);
    const copy = original.fork(stateFrom(storedState(original.snapshot()), start(scenario).snapshot()));
    for (let look = 0; look < 60; look++) {
      runFor(original, 1, viewpoint).story(look);
      original.frame({ layers: ['accurate', 'events', 'jams', 'lights'] });
    }
    expect(runFor(copy, 60, viewpoint).snapshot()).toEqual(original.snapshot());
  });

  it('times the rounds of a route, and tells a story without holes', () => {
    const routes = [{ name: 'post', through: ['A1', 'D3'] }];
    const simulation = runFor(
      runFor(start(trafficOf({ ...MAZE, cars: 20, control: 'lights', routes })), 500),
      5,
      EVERYTHING,
    );
    expect(simulation.outcome().counters['mean round of post']).toBeGreaterThan(600 / 12);
    const { episodes } = simulation.story(0);
    for (const [at, episode] of episodes.slice(1).entries()) expect(episode.start).toBe(episodes[at].end);
    expect([episodes[0].level, episodes.at(-1).level, episodes.at(-1).end]).toEqual([1, 2, 505]);
    expect(episodes.some(({ text }) => text.startsWith('waits for green before junction'))).toBe(true);
  });
});
