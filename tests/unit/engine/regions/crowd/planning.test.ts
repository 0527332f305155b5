import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { readDomain } from '../../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../../src-main/engine/pddl/reading/read-problem';
import { groupPddl } from '../../../../../src-main/engine/regions/crowd/planning/group-pddl';
import { cellName } from '../../../../../src-main/engine/regions/crowd/planning/pddl-text';
import type { CrowdScenario } from '../../../../../src-main/engine/regions/crowd/scenario';
import { validatePlan } from '../../../../../src-main/engine/search/validate-plan';
import { loadCrowd, openGround, runOut, startCrowd, Witness } from '../../../support/crowds';

const HALL = openGround(14, 6);
const STATIONS = [
  { name: 'counter', at: [[3, 0]], requires: ['paid'], gives: ['fed'] },
  { name: 'till', at: [[7, 5]], requires: ['not dirty'], gives: ['paid'] },
  { name: 'basin', at: [[11, 0]], gives: ['not dirty'] },
];
const GUESTS = { name: 'guests', from: [0, 3], to: [13, 3], start: ['dirty'], goal: ['fed'] };
const stopsOf = ({ routes }: ReturnType<typeof startCrowd>) => routes[0].legs.map(({ target }) => target.name);

function readBack(scenario: CrowdScenario) {
  const texts = groupPddl(scenario, 0);
  const domain = readDomain(texts.domain, 'domain.pddl');
  const problem = readProblem(texts.problem, 'problem.pddl', domain.model);
  expect([...domain.diagnostics, ...problem.diagnostics].filter(({ severity }) => severity !== 'hint')).toEqual([]);
  return [domain.model, problem.model] as const;
}

describe("a group's plan", () => {
  test('is a valid plan of the PDDL that is exported', () => {
    const scenario = loadCrowd(HALL, { stations: STATIONS, groups: [GUESTS] }).scenario as CrowdScenario;
    const [{ legs }] = scenario.start({ seed: 1, mode: 'full', job: UNWATCHED }).routes;
    const plan = legs.flatMap(({ cells, target }) => {
      const names = cells.map((cell) => cellName(scenario.model, cell));
      const moves = names.slice(1).map((name, index) => ({ name: 'move', terms: [names[index], name] }));
      return [...moves, { name: target.station ? `use-${target.name}` : 'leave', terms: names.slice(-1) }];
    });
    expect(validatePlan(...readBack(scenario), plan).valid).toBe(true);
    expect(
      validatePlan(
        ...readBack(scenario),
        plan.filter(({ name }) => name !== 'use-basin'),
      ).valid,
    ).toBe(false);
  });

  test('takes any names', () => {
    const facts = ['at', 'c1-1', 'Café (hot); 1', '票', '券', 'and'];
    const stations = facts.map((fact, index) => ({ name: fact, at: [[index, 0]], gives: [fact], pays: { at: 1 } }));
    const settings = { stations, resources: [{ name: 'at' }], groups: [{ ...GUESTS, name: ')', goal: facts }] };
    readBack(loadCrowd(openGround(14, 4), settings).scenario as CrowdScenario);
    expect(stopsOf(startCrowd(openGround(14, 4), settings)).slice(0, -1)).toEqual(facts);
  });

  test('meets a negative goal', () => {
    const stations = [...STATIONS, { name: 'grill', at: [[12, 3]], gives: ['fed', 'dirty'] }];
    const groupWith = (goal: string[]) => startCrowd(HALL, { stations, groups: [{ ...GUESTS, goal }] });
    expect(stopsOf(groupWith(['fed']))).toEqual(['grill', '[13, 3]']);
    expect(stopsOf(groupWith(['fed', 'not dirty']))).toEqual(['grill', 'basin', '[13, 3]']);
  });

  test.each([
    [1, HALL, 31],
    [4, HALL, 10],
    [100, HALL, 4],
    [4, openGround(60, 40), 10],
  ])('with freedom %i keeps every visit, and so does everybody', (freedom, map, waypoints) => {
    const simulation = startCrowd(map, { stations: STATIONS, groups: [{ ...GUESTS, agents: 4, freedom }] });
    const [{ legs }] = simulation.routes;
    expect(legs.map((leg) => leg.waypoints.at(-1))).toEqual(legs.map(({ target }) => target.cell));
    expect(legs.flatMap((leg) => leg.waypoints)).toHaveLength(waypoints);
    const witness = new Witness(simulation);
    runOut(simulation, 90, witness.look);
    expect([...witness.visits.values()]).toEqual(Array(4).fill(['basin', 'till', 'counter']));
    expect([simulation.crowd.present, witness.faults]).toEqual([0, []]);
  });

  test('keeps off avoid cells, and says so where it cannot', () => {
    const run = (gap: string) =>
      startCrowd(['..~..', '..~..', `..${gap}..`], { groups: [{ name: 'a', from: [0, 0], to: [4, 0], freedom: 1 }] });
    expect(run('.').routes[0].legs[0].cells).toContain(12);
    expect(run('.').notices).toEqual([]);
    expect(run('#').notices[0].text).toContain('crosses the avoid cell [2, 0]');
  });
});

describe('a plan that fails', () => {
  const walledAt = (column: number) => HALL.map((line) => `${line.slice(0, column)}#${line.slice(column + 1)}`);
  const sealed = ['..........#.#.', '..........###.', ...HALL.slice(2)];
  const dear = {
    resources: [{ name: 'money', start: 3 }],
    stations: [{ ...STATIONS[0], requires: [], costs: { money: 4 } }],
  };
  const spent = {
    stations: ['a', 'b'].map((name) => ({ name, at: [[1, 1]], requires: ['dirty'], gives: [name, 'not dirty'] })),
  };
  const endless = {
    resources: dear.resources,
    stations: [
      ...spent.stations.map((each) => ({ ...each, costs: { money: 1 } })),
      { name: 'bank', at: [[2, 2]], pays: { money: 1 } },
    ],
  };
  test.each([
    [
      sealed,
      {},
      ['fed'],
      '"fed" from "counter", which needs "paid" from "till", which needs "not dirty" from "basin", which is out of reach',
    ],
    [HALL, {}, ['rich'], '"rich", which no station gives'],
    [HALL, dear, ['fed'], 'costs more money than can be had'],
    [HALL, spent, ['a', 'b'], 'the goal holds in no reachable state'],
    [openGround(14, 4), endless, ['a', 'b'], 'the search reached its limit of states'],
  ])('falls back to A* and says why: %#', (map, settings, goal, reason) => {
    const simulation = startCrowd(map, { stations: STATIONS, ...settings, groups: [{ ...GUESTS, goal, agents: 3 }] });
    runOut(simulation, 30);
    expect(simulation.notices).toEqual([{ severity: 'warning', text: expect.stringContaining(reason) }]);
    expect([simulation.routes[0].mode, simulation.outcome().counters.arrived]).toEqual(['astar', 3]);
  });

  test('and then to direct', () => {
    const simulation = startCrowd(walledAt(9), { stations: STATIONS, groups: [GUESTS] });
    runOut(simulation, 20);
    expect(simulation.routes[0].mode).toBe('direct');
    expect(simulation.notices.map(({ text }) => text)).toEqual([
      '"guests" has no plan and falls back to A*: no way leads to [13, 3].',
      '"guests" heads straight for [13, 3]: A* finds no way there from [0, 3].',
    ]);
    expect(simulation.crowd.bodies.x[0]).toBeGreaterThan(8);
    expect(simulation.outcome().counters.stuck).toBe(1);
  });
});

describe('a fault of the project has its place', () => {
  const map = ['.....#..', '.#...#..', '.....#..'];
  const group = { name: 'a', from: [0, 0], to: [4, 2] };
  const faultsOf = (settings: object) => {
    const { diagnostics, project } = loadCrowd(map, { groups: [group], ...settings });
    const rest = (line: number, column: number) =>
      project
        .split('\n')
        .slice(line - 1)
        .join('')
        .slice(column - 1)
        .replaceAll(' ', '');
    return diagnostics.map(
      ({ severity, message, line, column }) => `${severity}: ${message} @${rest(line, column).slice(0, 5)}`,
    );
  };
  test.each([
    [{ groups: [{ ...group, from: [1, 1] }] }, 'error: the group "a" starts inside a wall at [1, 1] @[1,1]'],
    [
      {
        groups: [
          {
            ...group,
            to: [
              [4, 2],
              [8, 0],
            ],
          },
        ],
      },
      'error: [8, 0] is off the map, whose last cell is [7, 2] @[8,0]',
    ],
    [{ stations: [{ name: 's', at: [[5, 0]] }] }, 'error: the station "s" is inside a wall at [5, 0] @[5,0]'],
    [
      {
        stations: [
          {
            name: 's',
            at: [
              [0, 1],
              [7, 1],
            ],
          },
        ],
      },
      'warning: the station "s" at [7, 1] is out of reach: no way leads there from where a group starts @[7,1]',
    ],
    [
      { groups: [{ ...group, to: [7, 2] }] },
      'warning: [7, 2] is out of reach for "a": no way leads there from its start @[7,2]',
    ],
    [
      {
        groups: [
          {
            ...group,
            from: [
              [0, 0],
              [7, 0],
            ],
          },
        ],
      },
      'warning: no way leads from [7, 0] to where "a" goes @[7,0]',
    ],
    [
      { closed: [{ at: [[0, 0]], to: ['a'] }] },
      'error: the group "a" starts inside an area that is closed to it at [0, 0] @[0,0]',
    ],
    [
      { exits: [{ name: 'gate', at: [[0, 2]] }], groups: [{ ...group, to: 'gaet' }] },
      'error: "exits" has no "gaet"; the nearest is "gate" @"gaet',
    ],
    [
      { stations: [{ name: 's', at: [[0, 1]], gives: ['paid'] }], groups: [{ ...group, goal: ['payd'] }] },
      'warning: no station gives "payd"; the nearest is "paid" @["pay',
    ],
    [
      { groups: [{ ...group, start: Array.from({ length: 31 }, (_, at) => `f${at}`) }] },
      'error: "f30" passes the limit of 30 different facts @"f30"',
    ],
    [
      { stations: [{ name: 's', at: [[0, 1]], requires: ['washd'] }], groups: [{ ...group, start: ['washed'] }] },
      'warning: "s" requires "washd", which no other station gives and no group starts with; the nearest is "washed" @["was',
    ],
    [
      { groups: [{ ...group, chances: { dirty: 0.5, paid: 1 }, goal: ['paid', 'not dirty'] }] },
      'warning: no station gives "not dirty" @["pai',
    ],
    [{ map: 'lost.txt' }, `error: the project's folder has no file "lost.txt" @"lost`],
  ])('%j', (settings, fault) => expect(faultsOf(settings)).toEqual([fault]));

  test('a ragged map', () => {
    expect(loadCrowd(['...', '..', '...'], {}).diagnostics).toMatchObject([
      { file: 'map.txt', line: 2, column: 3, code: 'ragged-map' },
    ]);
  });
});
