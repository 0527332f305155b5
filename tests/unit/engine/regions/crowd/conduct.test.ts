import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Random } from '../../../../../src-main/engine/base/random';
import { stateFrom, storedState } from '../../../../../src-main/engine/regions/map/stored-state';
import { loadCrowd, openCrowd, openGround } from '../../../support/crowds';

/** Two rooms, with a gap in the wall between them at the top and one at the bottom. */
const ROOMS = openGround(17, 9).map((line, row) =>
  [1, 2, 7].includes(row) ? line : `${line.slice(0, 8)}#${line.slice(9)}`,
);
const TOP = { name: 'top', at: [[8, 1, 8, 2]] };
const BOTTOM = { name: 'bottom', at: [[8, 7]] };
const EXITS = [
  { name: 'east', at: [[16, 0, 16, 2]] },
  { name: 'west', at: [[0, 6, 0, 8]] },
];
const walkers = (agents, more = {}) => ({ name: 'a', agents, from: [0, 0, 3, 3], to: 'east', ...more });
const till = (at, more = {}) => ({ name: 'till', at, gives: ['paid'], seconds: 4, ...more });

function run(simulation, until, each = () => {}, view = () => undefined) {
  while (simulation.time < until - 1e-6) {
    simulation.advance(view(simulation.time));
    each();
  }
  return simulation;
}
const counters = (simulation) => simulation.outcome().counters;
const told = (simulation, id = 0) => simulation.story(id).episodes.map(({ text }) => text);
const fact = (simulation, name, id = 0) => simulation.story(id).facts.find(([key]) => key === name)?.[1];
const drawn = (simulation, layer) =>
  simulation.frame({ layers: [layer] }).overlays.filter(({ height }) => height)[0].shapes;

describe.each(['full', 'adaptive'])('in %s mode', (mode) => {
  const start = (settings, seed = 1) => {
    const { scenario, diagnostics } = loadCrowd(ROOMS, { exits: EXITS, ...settings });
    expect(diagnostics).toEqual([]);
    return scenario.start({ seed, mode, job: UNWATCHED });
  };

  it('people go round a door that closes, and wait at one that is the only way', () => {
    const round = start({ doors: [{ ...TOP, closed: [[2, 100]] }], groups: [walkers(4)] });
    run(round, 30);
    expect(counters(round).arrived).toBe(4);
    expect(Math.max(...round.story(0).trail.map(([, y]) => y))).toBeGreaterThan(6);

    const shut = start({
      doors: [
        { ...TOP, closed: [[2, 20]] },
        { ...BOTTOM, closed: true },
      ],
      groups: [walkers(4)],
    });
    expect(counters(run(shut, 19.9))).toMatchObject({ arrived: 0, stuck: 0 });
    expect(shut.story(0).at[0]).toBeGreaterThan(6);
    expect(told(shut)).toContain('finds the way to east shut');
    expect(counters(run(shut, 32)).arrived).toBe(4);
  });

  it('people plan for another station when a door shuts theirs off', () => {
    const stations = [till([[10, 1]]), { ...till([[6, 8]]), name: 'far till' }];
    const group = walkers(2, { to: [0, 0], from: [6, 1, 7, 2], goal: ['paid'] });
    const open = run(
      start({ stations: [stations[0], { ...stations[1], seconds: 9 }], doors: [TOP], groups: [group] }),
      1,
    );
    expect(fact(open, 'Plan')).toMatch(/^till/);
    const doors = [TOP, BOTTOM].map((door) => ({ ...door, closed: [[0.2, 99]] }));
    const shut = run(
      start({
        stations: [stations[0], { ...stations[1], seconds: 9 }],
        doors,
        groups: [{ ...group, from: [4, 1, 5, 2] }],
      }),
      45,
    );
    expect(counters(shut)).toMatchObject({ 'uses of till': 0, 'uses of far till': 2, arrived: 2 });
  });

  it.each([1, 2])('doors that are worked at random leave nobody in a wall or behind (seed %i)', (seed) => {
    const back = walkers(12, { name: 'b', from: [12, 4, 16, 8], to: 'west' });
    const simulation = start({ doors: [TOP, BOTTOM], groups: [walkers(20), back] }, seed);
    const random = new Random(seed);
    const faults = [];
    let closedTicks = 0;
    const view = (time) => ({ at: [time % 6 < 2 ? 6 : -40, 4], heading: 0, fieldOfView: 120, range: 6 });
    const check = () => {
      if (random.next() < 0.03)
        simulation.order({ tool: random.below(2) ? 'open' : 'close', at: [8.5, random.below(2) ? 2 : 7.5] });
      const { points } = drawn(simulation, 'doors');
      const { x, y } = simulation.frame({ everyone: true }).bodies;
      for (let at = 0; at < points.length; at += 8) {
        closedTicks++;
        const [left, top, , , right, bottom] = points.subarray(at);
        const gap = (index) =>
          Math.hypot(Math.max(left - x[index], x[index] - right, 0), Math.max(top - y[index], y[index] - bottom, 0));
        if (x.some((_, index) => gap(index) < 0.1)) faults.push(simulation.time);
      }
      const { entered, arrived } = counters(simulation);
      if (x.length !== entered - arrived) faults.push(`lost at ${simulation.time}`);
    };
    run(simulation, 25, check, view);
    expect(faults).toEqual([]);
    expect(closedTicks).toBeGreaterThan(100);
    for (const y of [2, 7.5]) simulation.order({ tool: 'open', at: [8.5, y] });
    expect(counters(run(simulation, 80)).arrived).toBe(32);
  });

  it('a broken cell serves nobody until a repairer has come', () => {
    const groups = [
      walkers(3, { goal: ['paid'] }),
      { name: 'staff', from: [16, 8], to: [0, 8], speed: 0.8, repairs: ['till'] },
    ];
    const simulation = start({ stations: [till([[5, 0]], { breaks: { chance: 0, seconds: 5 } })], groups });
    expect(simulation.order({ tool: 'break', at: [5, 1] })).toBe('"till" at [5, 0] is out of order.');
    expect(counters(run(simulation, 15))).toMatchObject({ 'uses of till': 0, breakdowns: 1 });
    expect(drawn(simulation, 'broken').points.length).toBeGreaterThan(0);
    expect(counters(run(simulation, 60))).toMatchObject({ 'uses of till': 3, arrived: 4 });
    expect(told(simulation, 3)).toEqual(expect.arrayContaining(['is called to repair till', 'has repaired till']));
  });

  it('a breakdown sets off an alarm, which opens a door, and people flee and then go on', () => {
    const simulation = start({
      stations: [till([[5, 0]], { seconds: 1, breaks: { chance: 1, seconds: 500 } })],
      alarms: [{ name: 'bell', when: { broken: 'till' }, seconds: 4, exits: ['west'] }],
      doors: [{ ...TOP, closed: true, opensOn: ['bell'] }],
      groups: [walkers(3, { goal: ['paid'] })],
    });
    while (counters(simulation).alarms === 0 && simulation.time < 20) simulation.advance(undefined);
    expect(drawn(simulation, 'doors').points).toHaveLength(0);
    run(simulation, simulation.time + 2);
    expect([0, 1, 2].map((id) => fact(simulation, 'Motive', id))).toEqual(Array(3).fill('to flee from bell'));
    expect(counters(run(simulation, 50))).toMatchObject({ alarms: 1, fled: 3, 'uses of till': 1 });
    expect([0, 1, 2].flatMap((id) => told(simulation, id))).toContain('goes back to its errand');
  });

  it('the most pressing need comes first, and one that is weaker than the errand waits', () => {
    const order = (weights, errand) => {
      const needs = ['thirst', 'hunger'].map((name, index) => ({
        name,
        start: 1,
        seconds: 1e6,
        weight: weights[index],
      }));
      const stations = needs.map(({ name }, index) => ({ name, at: [[2 + 4 * index, 6]], relieves: [name] }));
      const simulation = run(start({ needs, stations, groups: [walkers(1, { motives: { errand } })] }), 40);
      return [...new Set(told(simulation).flatMap((text) => /walks to (\w+)/.exec(text)?.[1] ?? []))];
    };
    expect(order([3, 2], 1)).toEqual(['thirst', 'hunger', 'east']);
    expect(order([2, 3], 1)).toEqual(['hunger', 'thirst', 'east']);
    expect(order([2, 3], 2.5)).toEqual(['hunger', 'east']);
  });

  it('impatient people change to a queue that has become quicker, or give up', () => {
    const stations = [
      till(
        [
          [2, 5],
          [5, 5],
        ],
        { breaks: {} },
      ),
    ];
    const changing = start({ stations, groups: [walkers(8, { goal: ['paid'], motives: { patience: 12 } })] });
    changing.order({ tool: 'break', at: [5, 5] });
    run(changing, 8).order({ tool: 'repair', at: [5, 5] });
    expect(counters(run(changing, 60))['queues changed']).toBeGreaterThan(0);

    const slow = [till([[2, 5]], { seconds: 20 })];
    const giving = run(
      start({ stations: slow, groups: [walkers(6, { goal: ['paid'], motives: { patience: 5 } })] }),
      70,
    );
    expect(counters(giving)).toMatchObject({
      'uses of till': 2,
      'queues given up': 4,
      'errands given up': 4,
      arrived: 6,
    });
  });

  it('stress drives people out of a queue, and some of them break the station', () => {
    const stations = [till([[2, 5]], { seconds: 30, breaks: {} })];
    const group = walkers(4, { goal: ['paid'], motives: { temper: 8, vandalism: 1 } });
    const simulation = run(start({ stations, groups: [group] }), 25);
    expect(counters(simulation)).toMatchObject({ 'errands given up': 3, breakdowns: 1 });
    expect([0, 1, 2, 3].flatMap((id) => told(simulation, id))).toContain('breaks till in anger');
  });
});

it('the example runs alike after a fork and a save, and whether or not it is looked into', () => {
  const start = () => openCrowd('resources/examples/rush-hour').start({ seed: 1, mode: 'adaptive', job: UNWATCHED });
  const view = () => ({ at: [28, 6], heading: 0, fieldOfView: 90, range: 8 });
  const [plain, probed] = [start(), start()].map((simulation) => {
    run(simulation, 28, undefined, view).order({ tool: 'close', at: [32.5, 17] });
    simulation.order({ tool: 'break', at: [14.5, 20.5] });
    return run(simulation, 28.5, undefined, view);
  });
  probed.frame({ layers: ['doors', 'broken', 'alarms', 'stress'] });
  for (let id = 0; id < 30; id++) probed.story(id);
  const fresh = start();
  const restored = fresh.fork(stateFrom(storedState(probed.snapshot()), fresh.snapshot()));
  run(plain, 45, undefined, view);
  for (const simulation of [probed.fork(), restored, probed]) {
    expect(run(simulation, 45, undefined, view).frame()).toEqual(plain.frame());
    expect(simulation.outcome()).toEqual(plain.outcome());
    expect(simulation.story(9)).toEqual(plain.story(9));
  }
});

it('refuses an order that it cannot carry out, and adds nothing to a project without doors or motives', () => {
  const start = (settings) =>
    loadCrowd(ROOMS, { exits: EXITS, groups: [walkers(1)], ...settings }).scenario.start({
      seed: 1,
      mode: 'full',
      job: UNWATCHED,
    });
  const simulation = start({ doors: [TOP], alarms: [{ name: 'bell' }] });
  expect(() => simulation.order({ tool: 'close', at: [1, 8] })).toThrow('No door is there');
  expect(() => simulation.order({ tool: 'close', at: [Number.NaN, 1] })).toThrow('No door is there');
  expect(() => simulation.order({ tool: 'break', at: [1, 8] })).toThrow('It knows: close, open, alarm:bell');
  expect(() => simulation.order({ tool: 'alarm:bell', amount: -1 })).toThrow('Give the seconds');
  expect(start({}).crowd.conduct).toBeUndefined();
  expect(() => start({}).order({ tool: 'close', at: [8, 1] })).toThrow('takes no orders');
});

it.each([
  [{ doors: [{ name: 'd', at: [[8, 4]] }] }, 'inside a wall'],
  [{ doors: [{ name: 'd', at: [[8, 40]] }] }, 'off the map'],
  [{ doors: [TOP, TOP] }, 'two doors'],
  [{ doors: [TOP], stations: [till([[8, 1]])] }, 'covers the station'],
  [{ doors: [{ ...TOP, closed: [[0, 90]], every: 60 }] }, 'repeat every 60 s'],
  [{ doors: [{ ...TOP, opensOn: ['bel'] }], alarms: [{ name: 'bell' }] }, 'the nearest is "bell"'],
  [{ alarms: [{ name: 'a', when: { broken: 'till' } }], stations: [till([[1, 1]])] }, 'never breaks'],
  [{ groups: [walkers(1, { motives: { exits: ['south'] } })] }, '"exits" has no "south"'],
])('reports %j', (settings, message) => {
  const { scenario, diagnostics } = loadCrowd(ROOMS, { exits: EXITS, groups: [walkers(1)], ...settings });
  expect(scenario).toBeUndefined();
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
});
