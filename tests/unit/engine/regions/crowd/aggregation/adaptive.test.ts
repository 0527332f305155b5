import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../../src-main/engine/base/job';
import { Random } from '../../../../../../src-main/engine/base/random';
import { searchOperators } from '../../../../../../src-main/engine/tools/calibration/operator-search';
import { closestPair, isInView, loadCrowd, openGround, runOut } from '../../../../support/crowds';
import { randomCrowd } from '../../../../support/random-crowd';

const start = (map, settings, seed = 1, mode = 'adaptive') =>
  loadCrowd(map, settings).scenario.start({ seed, mode, job: UNWATCHED });
const eye = (x, y, range, heading = 0, fieldOfView = 360) => ({ at: [x, y], range, heading, fieldOfView });
const run = (simulation, seconds, viewpoint?) => {
  for (const end = simulation.time + seconds - 1e-6; simulation.time < end; ) simulation.advance(viewpoint);
  return simulation;
};
const sizesOf = (simulation) => [...simulation.frame().bodies.members];
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Two rooms with pillars, joined by two doors. */
const HALL = openGround(40, 20).map((row, y) =>
  [...row].map((_, x) => ((x === 20 && y % 9 !== 5) || (x % 6 === 3 && y % 5 === 2) ? '#' : '.')).join(''),
);
const SHOPPERS = {
  resources: [{ name: 'money', start: [3, 40] }],
  needs: [{ name: 'thirst', seconds: [20, 90] }],
  stations: [
    {
      name: 'till',
      at: [
        [30, 4],
        [30, 15],
      ],
      gives: ['paid'],
      seconds: 1,
      costs: { money: 1 },
    },
    { name: 'tap', at: [[10, 10]], relieves: ['thirst'], seconds: 0.5 },
  ],
  groups: [
    {
      name: 'shoppers',
      agents: 50,
      from: [0, 0, 8, 19],
      to: [39, 8, 39, 12],
      goal: ['paid'],
      speed: [1, 1.6],
      repeat: true,
    },
    { name: 'passers', agents: 20, from: [32, 0, 39, 6], to: [0, 8, 0, 12], mode: 'astar', repeat: true },
  ],
};
const STREET = openGround(120, 12);
const WALKERS = {
  groups: [
    { name: 'walkers', agents: 60, from: [0, 0, 11, 11], to: [119, 0, 119, 11], mode: 'astar', speed: [1.2, 1.4] },
  ],
};

describe('under an observer who walks, spins and teleports', () => {
  const cases = [
    ['as it comes', {}],
    ['forgetting fast', { forgetting: { individuals: 1, spread: 3 }, weights: { goal: 0 }, reach: 8 }],
    ['on a budget', { budget: 5, operators: { position: 'min', speed: 'max', needs: 'sum' } }],
    ['keeping bodies in a crush', { crowded: 0.4, operators: { position: 'median', needs: 'max' } }],
  ];

  it.each(cases)('nobody is lost, pops in view or overlaps, and money is conserved: %s', (name, aggregation) => {
    const random = new Random(name.length);
    const simulation = start(HALL, { ...SHOPPERS, aggregation }, name.length);
    const { crowd } = simulation;
    const { people } = crowd;
    const given = new Map();
    const faults = [];
    const levelsSeen = new Set();
    let viewpoint = eye(5, 5, 7, 0, 100);
    let before = viewpoint;
    const giveBody = crowd.giveBody.bind(crowd);
    let appearances = 0;
    crowd.giveBody = (person, x, y) => {
      appearances++;
      if (isInView(HALL, before, x, y) && isInView(HALL, viewpoint, x, y)) faults.push(`${person} pops`);
      return giveBody(person, x, y);
    };
    const noteNewcomers = () => {
      for (const [person, id] of people.id.entries()) {
        if (people.activity[person] && !given.has(id)) given.set(id, people.resourceOf(person, 0));
      }
    };
    let carriedOut = 0;
    const left = crowd.entrances.left.bind(crowd.entrances);
    crowd.entrances.left = (person, group) => {
      carriedOut += people.resourceOf(person, 0);
      left(person, group);
    };
    noteNewcomers();
    for (let tick = 0; tick < 1000; tick++) {
      const [x, y] = viewpoint.at;
      if (random.next() < 0.01) viewpoint = eye(40 * random.next(), 20 * random.next(), 3 + 9 * random.next(), 0, 100);
      else viewpoint = { ...viewpoint, at: [x + 0.1, y], heading: viewpoint.heading + (tick % 200 < 20 ? 25 : 1) };
      simulation.advance(viewpoint);
      noteNewcomers();
      before = viewpoint;
      const { bodies } = simulation.frame({ everyone: true });
      if (new Set(bodies.ids).size !== crowd.present || sum(simulation.census()) !== crowd.present)
        faults.push('miscount');
      for (const [index, level] of bodies.level.entries()) {
        levelsSeen.add(level);
        const isOpen = ([dx, dy]) => HALL[Math.floor(bodies.y[index] + dy)]?.[Math.floor(bodies.x[index] + dx)] === '.';
        if (![-0.16, 0.16].every((edge) => isOpen([edge, 0]) && isOpen([0, edge])))
          faults.push(`in a wall at level ${level}`);
        if (level < 3 && isInView(HALL, viewpoint, bodies.x[index], bodies.y[index]))
          faults.push(`in view at level ${level}, tick ${tick}`);
      }
      if (closestPair(simulation) < 0.34) faults.push('overlap');
    }
    expect(faults.slice(0, 5)).toEqual([]);
    expect(appearances).toBeGreaterThan(100);
    expect([...levelsSeen].sort()).toEqual([1, 2, 3]);
    simulation.advance(eye(20, 10, 100));
    expect(simulation.census()).toEqual([0, 0, crowd.present]);
    const held = sum(
      [...people.id.keys()].map((person) => (people.activity[person] ? people.resourceOf(person, 0) : 0)),
    );
    noteNewcomers();
    expect(held + carriedOut + simulation.outcome().counters['uses of till']).toBe(sum([...given.values()]));
  });

  it.each([1, 2, 3, 4, 5, 6])('everybody in maze %d makes every visit and arrives, and nobody overlaps', (seed) => {
    const { map, settings } = randomCrowd(seed, 6);
    const simulation = start(map, settings, seed);
    const random = new Random(seed);
    const { cellSize, bodyRadius } = settings;
    let closest = Infinity;
    while (simulation.time < 400 && simulation.outcome().counters.arrived < 12) {
      run(simulation, 1, eye(12 * cellSize * random.next(), 9 * cellSize * random.next(), 2));
      closest = Math.min(closest, closestPair(simulation));
    }
    expect(simulation.outcome().counters).toMatchObject({ arrived: 12, 'uses of first': 12, 'uses of third': 12 });
    expect(closest).toBeGreaterThanOrEqual(2 * bodyRadius);
  });

  it('a fork goes on as its original does, and looking changes nothing', () => {
    const settings = { ...SHOPPERS, aggregation: { budget: 25, forgetting: { individuals: 2 } } };
    const original = run(start(HALL, settings), 7.3, eye(10, 10, 5));
    const copy = original.fork();
    original.frame({ everyone: true, layers: ['aggregates', 'density'] });
    original.story(3);
    for (const each of [original, copy]) run(run(each, 6, eye(10, 10, 5)), 6, eye(25, 10, 6));
    expect(copy.frame({ everyone: true })).toEqual(original.frame({ everyone: true }));
    expect(copy.outcome()).toEqual(original.outcome());
  });
});

describe('aggregates', () => {
  it('grow by merging, up to the largest size, and all arrive about when bodies do', () => {
    const simulation = run(start(STREET, { ...WALKERS, aggregation: { largest: 9, reach: 6 } }), 20);
    expect(Math.max(...sizesOf(simulation))).toBe(9);
    expect(sum(sizesOf(simulation))).toBe(60);
    const rings = simulation.frame({ layers: ['aggregates'] }).overlays[0].circles;
    expect(rings.length / 3).toBe(sizesOf(simulation).filter((size) => size > 1).length);
    const full = start(STREET, WALKERS, 1, 'full');
    const [adaptiveTime, fullTime] = [simulation, full].map(
      (each) => runOut(each, 200) && each.outcome().counters['mean travel time'],
    );
    expect(simulation.outcome().counters.arrived).toBe(60);
    expect(Math.abs(adaptiveTime / fullTime - 1)).toBeLessThan(0.12);
  });

  it.each([15, 80])('of %i who set out from one cell are no slower than bodies, which spread out', (agents) => {
    const groups = [{ name: 'party', agents, from: [4, 6], to: [50, 0, 50, 11], mode: 'astar' }];
    const [adaptiveTime, fullTime] = ['adaptive', 'full']
      .map((mode) => start(STREET, { groups }, 1, mode))
      .map((each) => runOut(each, 200) && each.outcome().counters['mean travel time']);
    expect(Math.abs(adaptiveTime / fullTime - 1)).toBeLessThan(0.15);
  });

  it('do not form where the threshold is out of reach', () => {
    const simulation = run(start(STREET, { ...WALKERS, aggregation: { thresholds: { aggregate: 1e9 } } }), 10);
    expect(new Set(sizesOf(simulation))).toEqual(new Set([1]));
  });

  it('walk at the speed that their operator gives', () => {
    const progress = (speed) =>
      sum([
        ...run(start(STREET, { ...WALKERS, aggregation: { operators: { speed } } }), 30).frame({ everyone: true })
          .bodies.x,
      ]);
    expect(progress('min')).toBeLessThan(progress('mean') - 60);
    expect(progress('max')).toBeGreaterThan(progress('mean') + 60);
  });

  it('take as long at a station as so many people do', () => {
    const stations = [{ name: 'till', at: [[40, 6]], gives: ['paid'], seconds: 5 }];
    const groups = [{ name: 'party', agents: 12, from: [0, 4, 3, 7], to: [45, 6], goal: ['paid'] }];
    const simulation = run(start(STREET, { stations, groups }), 10);
    expect(sizesOf(simulation)).toEqual([12]);
    const uses = () => simulation.outcome().counters['uses of till'];
    while (uses() === 0) simulation.advance(undefined);
    run(simulation, 52);
    expect(uses()).toBe(11);
  });

  it('are held up by a door for their footprint, as bodies are', () => {
    const room = openGround(30, 13).map((row, y) => `${row.slice(0, 14)}${y === 6 ? '.' : '#'}${row.slice(15)}`);
    const groups = [{ name: 'all', agents: 80, from: [0, 0, 12, 12], to: [20, 0, 20, 12], mode: 'astar' }];
    const emptying = (aggregation, mode?) => runOut(start(room, { groups, aggregation }, 1, mode), 300);
    const full = emptying({}, 'full');
    expect(emptying({ footprint: 0 }) / full).toBeLessThan(0.45);
    expect(Math.abs(emptying({}) / full - 1)).toBeLessThan(0.3);
  });

  it('part near an event while it lasts, if it concerns them', () => {
    const event = { name: 'a fall', at: [20, 6], radius: 30, start: 5, seconds: 3 };
    const groups = [...WALKERS.groups, { ...WALKERS.groups[0], name: 'doctors', agents: 4 }];
    const simulation = start(STREET, { groups, events: [{ ...event, groups: ['doctors'] }] });
    expect([4, 2, 3].map((seconds) => run(simulation, seconds).census()[2])).toEqual([0, 4, 0]);
    const { diagnostics } = loadCrowd(STREET, { groups, events: [{ ...event, at: [500, 0], groups: ['doctor'] }] });
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'this event lies outside the map, which is 120 × 12 m',
      'there is no group "doctor"; did you mean "doctors"?',
    ]);
  });

  it('spend a budget, and keep within it', () => {
    const groups = [{ ...WALKERS.groups[0], agents: 150, from: [0, 0, 100, 11], speed: 0.2 }];
    const bodiesOn = (budget) =>
      run(start(STREET, { groups, aggregation: { budget } }), 20, eye(50, 6, 3)).crowd.bodies.count;
    expect(bodiesOn(15)).toBeLessThanOrEqual(15);
    expect(bodiesOn(80)).toSatisfy((count) => count > 55 && count <= 80);
  });

  it('give each member an alibi', () => {
    const simulation = run(start(STREET, WALKERS), 12);
    const { ids, members } = simulation.frame().bodies;
    const id = ids[members.findIndex((size) => size > 3)];
    expect(simulation.story(id)).toMatchObject({
      level: 1,
      facts: expect.arrayContaining([['It remembers', 'each member']]),
    });
    const { episodes, level } = run(simulation, 1, eye(20, 6, 50)).story(id);
    expect([level, episodes[0].start, episodes.at(-1).level]).toEqual([3, 0, 3]);
    expect(episodes.slice(1).map(({ start }) => start)).toEqual(episodes.slice(0, -1).map(({ end }) => end));
    const { text, others } = episodes.at(-2);
    expect(text).toMatch(new RegExp(`^walks to .*, in an aggregate of ${others.length + 1}$`));
  });
});

it('the search replaces an operator that bends the world', () => {
  const groups = [{ ...WALKERS.groups[0], agents: 20, from: [0, 0, 9, 7], to: [39, 0, 39, 7], speed: [0.8, 1.8] }];
  const aggregation = { weights: { speed: 0 }, operators: { speed: 'min' } };
  const { project } = loadCrowd(openGround(40, 8), { groups, aggregation });
  const source = { files: { 'alibi.json': project, 'map.txt': openGround(40, 8).join('\n') } };
  const { best, check, stopped } = searchOperators(source, { seconds: 45, seeds: 1, job: UNWATCHED, now: () => 0 });
  expect([best.speed === 'min', check.winner < check.current / 2, stopped]).toEqual([false, true, false]);
});
