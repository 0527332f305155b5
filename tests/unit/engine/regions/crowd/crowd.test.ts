import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { SERVED } from '../../../../../src-main/engine/regions/crowd/run/people';
import type { CrowdSimulation } from '../../../../../src-main/engine/regions/crowd/simulation';
import { openCrowd, openGround, runOut, startCrowd, Witness } from '../../../support/crowds';
import { randomCrowd } from '../../../support/random-crowd';

const HALL = openGround(16, 7);
const ACROSS = { name: 'all', from: [0, 0, 2, 6], to: [15, 0, 15, 6] };
const LAYERS = ['routes', 'markers', 'density', 'stuck'];

const start = (folder: string) => openCrowd(folder).start({ seed: 1, mode: 'full', job: UNWATCHED });

function watched(simulation: CrowdSimulation, seconds: number) {
  const witness = new Witness(simulation);
  runOut(simulation, seconds, witness.look);
  expect(witness.faults).toEqual([]);
  return witness.visits;
}

test.each([1, 2, 3, 4, 5, 6])('in random maze %i nobody touches a wall, and all visit in order and arrive', (seed) => {
  const { map, order, settings } = randomCrowd(seed, 5);
  const simulation = startCrowd(map, settings, seed);
  expect([...watched(simulation, 400).values()]).toEqual(Array(10).fill(order));
  expect(simulation.outcome().counters).toMatchObject({ arrived: 10, present: 0 });
});

describe('the examples', () => {
  test('random walls: the planners arrive, and of the direct group some are stuck before walls across their way', () => {
    const simulation = start('resources/examples/random-walls');
    expect([...watched(simulation, 90).values()]).toEqual(Array(25).fill(['kiosk']));
    const { bodies, overlays } = simulation.frame({ layers: ['stuck'] });
    const stuckAt = (wall: number) => bodies.x.filter((x) => x < wall && x > wall - 2).length;
    expect(new Set(bodies.look)).toEqual(new Set([1]));
    expect(stuckAt(10)).toBeGreaterThan(10);
    expect(stuckAt(10) + stuckAt(27)).toBe(bodies.ids.length);
    expect(bodies.ids.length).toBeLessThan(25);
    expect(overlays).toMatchObject([{ circles: { length: 3 * bodies.ids.length } }]);
  });

  test('lab: each group plans for its nearest bathroom, and all arrive', () => {
    const simulation = start('resources/examples/lab');
    expect(simulation.routes.slice(0, 2).map(({ legs }) => legs[0].target.areas)).toEqual([
      [[2, 1, 2, 1]],
      [[39, 22, 39, 22]],
    ]);
    watched(simulation, 200);
    expect(simulation.outcome().counters).toMatchObject({ arrived: 28, 'uses of bathroom': 28, 'uses of printer': 8 });
  }, 30_000);

  test('snack bar: the hungry wash, pay and are served, in that order', () => {
    const simulation = start('resources/examples/snack-bar');
    const visits = watched(simulation, 130);
    for (let id = 0; id < 15; id++) {
      expect(visits.get(id)?.filter((name) => !['drinks', 'cash machine'].includes(name))).toEqual([
        'washroom',
        'till',
        'counter',
      ]);
      expect(simulation.story(id)?.facts).toContainEqual(['Now', 'has left']);
    }
    expect(simulation.notices).toEqual([]);
  }, 30_000);

  test('a project of format 1 opens', () => {
    expect(openCrowd('tests/fixtures/format-1/snack-bar').model.population).toBe(45);
  });
});

describe('stations', () => {
  test.each([1, 3])('serve %i at a time, for their seconds, in the order of coming', (capacity) => {
    const stations = [{ name: 'desk', at: [[12, 3]], gives: ['done'], seconds: 4, capacity }];
    const simulation = startCrowd(HALL, { stations, groups: [{ ...ACROSS, agents: 9, goal: ['done'] }] });
    const { people } = simulation.crowd;
    let most = 0;
    runOut(simulation, 90, () => {
      most = Math.max(most, people.activity.filter((activity) => activity === SERVED).length);
    });
    const servedAt = (person: number) =>
      simulation.story(person)?.episodes.find(({ text }) => text === 'is served at desk')?.start;
    const starts = [...people.id].sort((a, b) => people.ticket[a] - people.ticket[b]).map(servedAt) as number[];
    expect(most).toBe(capacity);
    expect(starts).toEqual(starts.toSorted((a, b) => a - b));
    for (let at = capacity; at < 9; at++) expect(starts[at] - starts[at - capacity]).toBeCloseTo(4, 0);
  });

  test('that take no time are still queued for, and not mobbed', () => {
    const stations = [{ name: 'desk', at: [[12, 0]], gives: ['done'] }];
    const simulation = startCrowd(HALL, { stations, groups: [{ ...ACROSS, agents: 25, goal: ['done'] }] });
    const { people } = simulation.crowd;
    let most = 0;
    runOut(simulation, 90, () => {
      most = Math.max(most, people.activity.filter((activity) => activity >= SERVED).length);
    });
    expect([most, simulation.outcome().counters.arrived]).toEqual([1, 25]);
  });

  test('keep their line out of the door of a small room', () => {
    const map = HALL.map((line, row) => (row === 3 ? line : `${line.slice(0, 12)}#...`));
    const stations = [{ name: 'basin', at: [[15, 3]], gives: ['clean'], seconds: 1, queue: 'left' }];
    const groups = [{ ...ACROSS, to: [0, 0], agents: 20, goal: ['clean'] }];
    const simulation = startCrowd(map, { stations, groups });
    const { spots } = simulation.crowd.environment.queueLines[0];
    expect(spots.slice(0, 2).map(([x]) => x > 13)).toEqual([true, false]);
    expect(Math.min(...spots.map(([x, y]) => Math.hypot(x - 12.5, y - 3.5)))).toBeGreaterThanOrEqual(1.5);
    expect(runOut(simulation, 120)).toBeLessThan(100);
  });

  test('have a line of those who wait, and share them among their cells', () => {
    const stations = [
      {
        name: 'desk',
        at: [
          [14, 1],
          [14, 5],
        ],
        gives: ['done'],
        seconds: 60,
        queue: 'left',
      },
    ];
    const simulation = startCrowd(HALL, { stations, groups: [{ ...ACROSS, agents: 12, goal: ['done'] }] });
    runOut(simulation, 30);
    const { x, y } = simulation.frame().bodies;
    for (const row of [1.5, 5.5])
      expect(x.filter((at, body) => Math.abs(y[body] - row) < 0.35 && at > 10)).toHaveLength(6);
    expect(simulation.outcome().counters.stuck).toBe(0);
  });
});

test('needs and resources decide who goes where', () => {
  const settings = {
    needs: [{ name: 'thirst', start: [0, 1], seconds: 40 }],
    resources: [{ name: 'money', start: [0, 3] }],
    stations: [
      { name: 'bank', at: [[8, 0]], pays: { money: 10 }, seconds: 0.2 },
      { name: 'tap', at: [[8, 6]], costs: { money: 2 }, relieves: ['thirst'], capacity: 3, seconds: 0.2 },
    ],
    groups: [{ ...ACROSS, agents: 24 }],
  };
  const simulation = startCrowd(HALL, settings);
  const { people } = simulation.crowd;
  const before = [...people.id].map((person) => ({
    money: people.resourceOf(person, 0),
    thirst: people.needOf(person, 0, 0),
  }));
  const visits = watched(simulation, 90);
  const kinds = before.map(({ money, thirst }, person) => {
    const [first, second] = simulation.story(person)?.episodes ?? [];
    const hasLeft = second.text.startsWith('leaves');
    if (hasLeft) expect(first.end).toBeLessThan(40 * (1 - thirst) + 0.051);
    else expect(first.end).toBeCloseTo(40 * (1 - thirst), 0);
    const expected = hasLeft ? [] : money < 2 ? ['bank', 'tap'] : ['tap'];
    expect(visits.get(person) ?? []).toEqual(expected);
    expect(people.resourceOf(person, 0)).toBe(money + [0, -2, 8][expected.length]);
    return expected.length;
  });
  expect(new Set(kinds).size).toBe(3);
});

test('a need that cannot be met is given up, and the goal is not', () => {
  const stations = [{ name: 'desk', at: [[8, 3]], gives: ['done'] }];
  const settings = { stations, needs: [{ name: 'sleep', start: 1 }], groups: [{ ...ACROSS, goal: ['done'] }] };
  expect([...watched(startCrowd(HALL, settings), 30).values()]).toEqual([['desk']]);
});

test('a source gives a steady flow, and a repeating group keeps its number', () => {
  const groupsWith = (more: object) => ({
    sources: [{ name: 'in', at: [ACROSS.from] }],
    groups: [{ ...ACROSS, from: 'in', mode: 'astar', ...more }],
  });
  const flowing = startCrowd(HALL, groupsWith({ agents: 1000, flow: 1.5 }));
  runOut(flowing, 40);
  expect(flowing.outcome().counters.entered).toBe(61);
  const kept = startCrowd(HALL, groupsWith({ agents: 6, repeat: true }));
  const ids = new Set<number>();
  runOut(kept, 40, () => {
    for (const id of kept.frame().bodies.ids) ids.add(id);
  });
  expect(ids.size).toBeGreaterThan(18);
  expect(kept.outcome().counters).toMatchObject({ present: 6, entered: ids.size });
});

test('a group that does not fit at the start says so, and all of it comes in the end', () => {
  const groups = [{ name: 'all', agents: 60, from: [0, 0], to: [3, 0, 3, 1], mode: 'astar' }];
  const simulation = startCrowd(openGround(4, 2), { groups });
  expect(simulation.notices).toMatchObject([{ text: expect.stringMatching(/^only \d+ of the 60 in "all" find room/) }]);
  runOut(simulation, 120);
  expect(simulation.outcome().counters.arrived).toBe(60);
});

test('a closed area is a wall only for its groups', () => {
  const groups = ['staff', 'public', 'lost'].map((name) => ({
    name,
    from: [0, 0],
    to: [15, 0],
    mode: name === 'lost' ? 'direct' : 'astar',
  }));
  const simulation = startCrowd(HALL, { groups, closed: [{ at: [[7, 0, 8, 5]], to: ['public', 'lost'] }] });
  watched(simulation, 25);
  expect(simulation.routes.map(({ legs }) => legs[0]?.cells.includes(7))).toEqual([true, false, undefined]);
  expect([...simulation.frame().bodies.look]).toEqual([2]);
});

test('an origin that walls cut apart fills the parts that have a way out', () => {
  const groups = [
    {
      name: 'all',
      agents: 20,
      from: [1, 0, 9, 2],
      to: [
        [0, 0, 0, 2],
        [10, 0, 10, 2],
      ],
      mode: 'astar',
    },
  ];
  const simulation = startCrowd(Array(3).fill('....#.#....'), { groups });
  expect(new Set(simulation.frame().bodies.x.map((x) => Math.sign(Math.floor(x) - 5)))).toEqual(new Set([-1, 1]));
  expect(runOut(simulation, 20)).toBeLessThan(19);
});

test('a fork goes on exactly alike, whatever is looked at', () => {
  const { map, settings } = randomCrowd(7, 8);
  const groups = settings.groups.map((group) => ({ ...group, repeat: true }));
  const [plain, looked] = [1, 2].map(() =>
    startCrowd(map, { ...settings, groups, needs: [{ name: 'rest', seconds: 20 }] }),
  );
  runOut(looked, 10);
  const fork = looked.fork();
  runOut(looked, 12, () => [looked.frame({ layers: LAYERS }), looked.story(1), looked.outcome()]);
  for (const simulation of [plain, looked, fork]) runOut(simulation, 60);
  for (const other of [looked, fork])
    expect([other.frame(), other.outcome()]).toEqual([plain.frame(), plain.outcome()]);
});

test('a frame keeps to its bounds and its limit, and the density adds up to the people', () => {
  const simulation = startCrowd(HALL, { groups: [{ ...ACROSS, from: [0, 0, 14, 6], agents: 60, mode: 'astar' }] });
  const { bodies, overlays } = simulation.frame({ layers: LAYERS });
  expect(new Set(overlays.map(({ layer }) => layer))).toEqual(new Set(LAYERS));
  expect(
    overlays.flatMap((each) => (each.form === 'heat' ? [...each.values] : [])).reduce((a, b) => a + b),
  ).toBeCloseTo(60, 3);
  expect(simulation.frame({ bounds: { min: [-9, -9], max: [5, 99] } }).bodies.x).toEqual(
    bodies.x.filter((x) => x <= 5),
  );
  expect(simulation.frame({ limit: 20 }).bodies.ids).toHaveLength(20);
});
