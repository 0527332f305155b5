import { describe, expect, it } from 'vitest';
import { Random } from '../../../../../src-main/engine/base/random';
import { ViewCone } from '../../../../../src-main/engine/regions/map/view-cone';
import { area, bodiesOf, clearance, crossers, guards, lookAt, river, runFor, start } from '../../../support/units';

const OBSERVERS = {
  moving: (seed) => (time) => ({
    at: [40 + 25 * Math.sin(time / 7 + seed), 30 + 20 * Math.sin(time / 4)],
    heading: 40 * time,
    fieldOfView: 100,
    range: 20,
  }),
  teleporting: (seed) => (time) => {
    const random = new Random(seed, Math.floor(time / (seed % 2 ? 0.7 : 3.1)));
    return random.next() < 0.4 ? lookAt(36, 30) : lookAt(80 * random.next(), 60 * random.next());
  },
};

/** Checks every tick, and gives the first faults. */
function watch(simulation, seconds, observer, check = (_body) => undefined) {
  const { terrain, settings } = simulation.state.setup;
  const speeds = settings.groups.flatMap(({ units, at, speed }) => Array(units + at.length).fill(speed));
  const lastExact = new Map();
  const faults = [];
  runFor(simulation, seconds, observer, () => {
    const { time } = simulation;
    const bodies = bodiesOf(simulation);
    const cone = new ViewCone(observer(time - 0.05));
    const fault = (text, body) => faults.push(`${time.toFixed(2)} s: ${text}: ${JSON.stringify(body)}`);
    if (bodies.length !== speeds.length || bodies.some(({ id }, index) => id !== index)) fault('lost or doubled');
    const exact = bodies.filter(({ level }) => level === 2);
    for (const body of bodies) {
      const { id, x, y, level } = body;
      if (level === 1 && cone.touches(x, y, 0.5)) fault('in view but hidden', body);
      const isNew = level === 2 && !(time - lastExact.get(id)?.time < 0.06);
      if ((isNew || (simulation.state.tick + id) % 8 === 0) && clearance(terrain.obstacles, [x, y]) < 0.499) {
        fault('in an obstacle', body);
      }
      const broken = check(body);
      if (broken) fault(broken, body);
      if (level === 1) continue;
      if (exact.some((other) => other.id < id && (other.x - x) ** 2 + (other.y - y) ** 2 < 0.999))
        fault('overlaps', body);
      const last = lastExact.get(id);
      const spare = last ? speeds[id] * (time - last.time) - Math.hypot(x - last.x, y - last.y) : 0;
      if (spare < -1e-4) fault(`too fast by ${-spare} m since ${last.time} s`, body);
      lastExact.set(id, { x, y, time });
    }
  });
  return faults.slice(0, 5);
}

const SEEDS = Array.from({ length: Number(process.env.UNITS_SEEDS ?? 2) }, (_, index) => index + 1);

describe.each(Object.entries(OBSERVERS))('under a %s observer', (_, observer) => {
  it.each(SEEDS)('nothing is lost, overlaps, enters an obstacle or beats its top speed (seed %i)', (seed) => {
    const groups = [
      guards(30),
      { name: 'slow', units: 40, speed: 1.2, rest: [0, 6] },
      { name: 'fast', units: 20, speed: 3, to: [area(50, 25, 58, 35), area(22, 25, 30, 35)] },
    ];
    const world = {
      obstacles: river(10, 30),
      rocks: { count: 3, radius: [2, 3], seed },
      groups,
      cellSize: 4 + (seed % 5),
    };
    const simulation = start(world, 'adaptive', seed);
    const sides = new Map();
    let crossings = 0;
    const faults = watch(simulation, 60, observer(seed), ({ id, x, y }) => {
      const hasCrossed = sides.has(id) && sides.get(id) !== x < 40;
      sides.set(id, x < 40);
      if (hasCrossed) crossings++;
      return hasCrossed && y > 20 ? 'crossed elsewhere than by the open bridge' : undefined;
    });
    expect(faults).toEqual([]);
    expect(crossings).toBeGreaterThan(10);
    expect(simulation.outcome().counters.exposures).toBeGreaterThan(60);
    expect(simulation.outcome().counters['next-best routes']).toBeGreaterThan(5);
  });

  it.each(SEEDS)('nobody passes the only bridge until a guard leaves it (seed %i)', (seed) => {
    const simulation = start(
      { obstacles: river(30), groups: [guards(30), crossers(30)], cellSize: 6 },
      'adaptive',
      seed,
    );
    expect(watch(simulation, 45, observer(seed), ({ x }) => (x > 40 ? 'passed' : undefined))).toEqual([]);
    expect(bodiesOf(simulation).filter(({ x, y }) => Math.hypot(x - 36, y - 30) < 16)).toHaveLength(33);
    for (const body of [0, 1, 2]) simulation.order({ tool: 'move', body, at: [70, 2 + 2 * body] });
    runFor(simulation, 120, observer(seed));
    expect(bodiesOf(simulation).filter(({ x }) => x > 50)).toHaveLength(33);
  });
});

describe('a jam that was seen', () => {
  const jammed = (simulation) => bodiesOf(simulation).filter(({ x, y }) => Math.hypot(x - 40, y - 30) < 15);
  const stillThere = (before, after) => after.filter(({ id }) => before.some((each) => each.id === id));

  it('stays at a blocked bridge, each unit in its place', () => {
    const simulation = start({ obstacles: river(30), groups: [guards(30), crossers(30)] });
    const before = jammed(runFor(simulation, 50, lookAt(36, 30)));
    runFor(simulation, 20, lookAt(75, 5, 2));
    expect(jammed(simulation).every(({ level }) => level === 1)).toBe(true);
    expect(before).toHaveLength(33);
    expect(jammed(runFor(simulation, 0.05, lookAt(36, 30)))).toEqual(before);
  });

  it.each(SEEDS)('of two streams on a bridge is still there a moment later (seed %i)', (seed) => {
    const back = crossers(40, { from: area(55, 10, 78, 50), to: [area(2, 10, 25, 50)] });
    const simulation = start({ obstacles: river(30), groups: [crossers(40), back], cellSize: 8 }, 'adaptive', seed);
    const before = jammed(runFor(simulation, 35, lookAt(40, 30, 16)));
    expect(before.length).toBeGreaterThan(50);
    runFor(simulation, 7);
    expect(simulation.census()[1]).toBeGreaterThan(50);
    const after = stillThere(before, jammed(runFor(simulation, 0.05, lookAt(40, 30, 16))));
    expect(after.length).toBeGreaterThan(0.8 * before.length);
  });
});

it.each(SEEDS)('a crush that is out of view for a moment keeps within top speed (seed %i)', (seed) => {
  const back = crossers(40, { from: area(46, 20, 58, 40), to: [area(2, 10, 25, 50)], speed: 2.5 });
  const groups = [crossers(40, { from: area(22, 20, 34, 40) }), back];
  const simulation = start({ obstacles: river(30), groups, cellSize: 4 + (seed % 5) }, 'adaptive', seed);
  // Each absence outlasts the two seconds for which cells stay accurate by a little more.
  const observer = (time) => {
    const round = Math.floor(time / 5);
    return time % 5 < 2.9 - 0.12 * round - 0.05 * (seed % 3) ? lookAt(40, 30, seed % 2 ? 16 : 6) : lookAt(2, 2, 1);
  };
  expect(watch(simulation, 41, observer)).toEqual([]);
  expect(simulation.outcome().counters.exposures).toBeGreaterThanOrEqual(80);
});

it('runs alike after a fork, and whether or not it is looked into', () => {
  const world = { obstacles: river(10, 30), groups: [guards(30), { name: 'a', units: 50, speed: 2 }], cellSize: 8 };
  const observer = OBSERVERS.teleporting(2);
  const plain = runFor(start(world), 40, observer);
  const probed = runFor(start(world), 17, observer);
  probed.frame({ layers: ['accurate', 'events', 'meetings', 'blocked', 'plans', 'graph'] });
  for (let id = 0; id < 53; id++) probed.story(id);
  const fork = probed.fork();
  for (const simulation of [probed, fork]) {
    runFor(simulation, 23, observer);
    expect(simulation.frame()).toEqual(plain.frame());
    expect(simulation.outcome()).toEqual(plain.outcome());
    expect(simulation.story(9)).toEqual(plain.story(9));
  }
});
