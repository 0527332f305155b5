import { expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Random } from '../../../../../src-main/engine/base/random';
import { loadScenario } from '../../../../../src-main/engine/regions/map-kinds/load';
import { MAX_CORNERS, MAX_UNITS } from '../../../../../src-main/engine/regions/units/settings/schema';
import { cornersOf } from '../../../../../src-main/engine/regions/units/terrain/route';
import { area, block, bodiesOf, faultsOf, lookAt, runFor, start, unitsSource } from '../../../support/units';

const polygon = (...numbers) => ({ obstacles: [{ corners: cornersOf(numbers) }] });

it('points at the side of a polygon that crosses another', () => {
  const text = `{ "format": 1, "kind": "units", "size": [50, 50], "groups": [],
  "obstacles": [{ "corners": [[0, 0], [10, 10],
    [10, 0], [0, 10]] }] }`;
  expect(loadScenario({ files: { 'alibi.json': text } }).diagnostics).toMatchObject([
    {
      line: 3,
      column: 5,
      severity: 'error',
      message:
        'this polygon crosses itself at (5, 5): the side from (10, 0) to (0, 10) meets the one from (0, 0) to (10, 10)',
    },
  ]);
});

it('points at the count of a group that does not fit, and takes as many as it says', () => {
  const world = (units) => ({
    obstacles: [block(0, 0, 5, 10)],
    groups: [{ name: 'a', units, from: area(0, 0, 10, 10) }],
  });
  const [fault] = faultsOf(world(100));
  expect(fault.message).toBe('only 50 of the 100 units of "a" fit between (0, 0) and (10, 10)');
  expect(
    unitsSource(world(100))
      .files['alibi.json'].split('\n')
      [fault.line - 1].slice(fault.column - 1),
  ).toBe('100,');
  expect(bodiesOf(start(world(50), 'full', 7))).toHaveLength(50);
});

it.each([
  [polygon(0, 0, 5, 5, 10, 10), 'crosses itself'],
  [polygon(0, 0, 10, 0, 10, 10, 5, 0, 0, 10), 'crosses itself at (5, 0)'],
  [polygon(1, 1, 1, 1, 2, 2), 'three different corners'],
  [{ groups: [{ name: 'a', at: cornersOf([5, 5, 5.5, 5]) }] }, 'at (5.5, 5) would overlap another'],
  [{ groups: [{ name: 'a', at: [[90, 5]] }] }, 'off the map'],
  [{ obstacles: [block(0, 0, 9, 9)], groups: [{ name: 'a', at: [[5, 5]] }] }, 'touch an obstacle'],
  [{ obstacles: [block(0, 0, 9, 9)], groups: [{ name: 'a', to: [area(1, 1, 8, 8)] }] }, 'no free ground'],
  [{ rocks: { count: 50 } }, 'of these rocks fit'],
  [{ rocks: { count: MAX_CORNERS } }, `the limit is ${MAX_CORNERS}`],
  [{ groups: ['a', 'b'].map((name) => ({ name, units: MAX_UNITS })) }, `the limit is ${MAX_UNITS}`],
  [{ format: 2 }, 'reads only format 1'],
])('reports %j', (settings, message) => {
  expect(faultsOf(settings)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

it('takes a polygon that is written closed, with a corner on a straight side', () => {
  expect(faultsOf(polygon(0, 0, 5, 0, 10, 0, 10, 10, 0, 0))).toEqual([]);
});

it('refuses or runs whatever numbers it is given', () => {
  const { files } = unitsSource({
    ...polygon(30, 10, 40, 12, 35, 20, 40, 50, 30, 45),
    radius: 0.5,
    cellSize: 10,
    planAhead: 2,
    interactionHorizon: 5,
    rocks: { count: 1, radius: [1, 2] },
    groups: [{ name: 'a', units: 8, speed: 9, rest: [0, 1], at: [[5, 5]], to: [area(50, 5, 52, 7), area(2, 2, 9, 9)] }],
    calibration: { mixture: [{ weight: 1, mean: 1, deviation: 1 }], delaysPerMeeting: 1, delaysPerKilometre: 9 },
  });
  const random = new Random(1);
  const numbers = [0, -1, 0.1, 1, 2, 4, 10, 30, 50, 120, 1e9];
  let runs = 0;
  for (let round = 0; round < 120; round++) {
    const text = files['alibi.json'].replace(/[\d.]+/g, (old) =>
      random.below(14) ? old : numbers[random.below(numbers.length)],
    );
    const { scenario, diagnostics } = loadScenario({ files: { 'alibi.json': text } });
    expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(!scenario);
    if (!scenario) continue;
    const simulation = runFor(scenario.start({ seed: round, mode: 'adaptive', job: UNWATCHED }), 12, lookAt(50, 6, 5));
    expect(
      bodiesOf(simulation).every(
        ({ x, y }) => x > 0 && y > 0 && x < scenario.settings.size[0] && y < scenario.settings.size[1],
      ),
    ).toBe(true);
    runs++;
  }
  expect(runs).toBeGreaterThan(30);
});
