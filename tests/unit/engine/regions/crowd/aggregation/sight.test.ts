import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../../src-main/engine/base/job';
import { Random } from '../../../../../../src-main/engine/base/random';
import { Interest } from '../../../../../../src-main/engine/regions/crowd/aggregation/grouping/interest';
import { SightLines } from '../../../../../../src-main/engine/regions/crowd/aggregation/grouping/sight';
import { floorPlan } from '../../../../support/crowd-layouts';
import { isInView, loadCrowd, randomMap } from '../../../../support/crowds';
import { Dice } from '../../../../support/dice';

const eye = (x, y, range = 60) => ({ at: [x, y], range, heading: 0, fieldOfView: 360 });

test.each([1, 2, 3, 4])('in maze %d, whatever a ray reaches counts as seen, and much of the rest does not', (seed) => {
  const map = randomMap(new Dice(seed), 30, 24, 0).map((line, row) => (row === 12 ? `..${'#'.repeat(28)}` : line));
  const groups = [{ name: 'one', from: [0, 12], to: [1, 12] }];
  const sightLines = new SightLines(loadCrowd(map, { groups }).scenario.model);
  const random = new Random(seed);
  let [hidden, spared] = [0, 0];
  for (let look = 0; look < 30; look++) {
    const viewpoint = eye(30 * random.next(), 24 * random.next(), 5 + 30 * random.next());
    const interest = new Interest(viewpoint, [], 0, sightLines);
    for (let point = 0; point < 100; point++) {
      const [x, y] = [30 * random.next(), 24 * random.next()];
      if (!interest.view.touches(x, y) || map[Math.floor(y)][Math.floor(x)] === '#') continue;
      if (isInView(map, viewpoint, x, y))
        expect([interest.sees(x, y), interest.distanceToView(x, y)]).toEqual([true, 0]);
      else [hidden, spared] = [hidden + 1, spared + Number(!interest.sees(x, y))];
    }
  }
  expect(spared / hidden).toBeGreaterThan(0.4);
});

/** Two streets with a block between them, joined at the right. People walk along the lower one and round the corner. */
const BLOCK = floorPlan(40, 20, [[0, 6, 33, 13]]);
const groups = [{ name: 'all', agents: 40, from: [0, 14, 20, 19], to: [0, 0, 0, 5], mode: 'astar', repeat: true }];
const start = (aggregation = {}) =>
  loadCrowd(BLOCK, { groups, aggregation }).scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED });

test('people behind a wall have no bodies, unless the wall is low or the observer is above it', () => {
  const bodiesFrom = (viewpoint, aggregation?) => {
    const simulation = start(aggregation);
    while (simulation.time < 2) simulation.advance(viewpoint);
    return [simulation.crowd.bodies.count, simulation.outcome().seen > 0];
  };
  expect(bodiesFrom(eye(10, 3))).toEqual([0, false]);
  expect(bodiesFrom(eye(10, 3), { lowWalls: [[0, 6, 33, 13]] })).toEqual([40, true]);
  expect(bodiesFrom(eye(10, 9))).toEqual([40, true]);
});

test('an observer who runs round a corner finds that everybody in sight had a body a step earlier', () => {
  const simulation = start();
  let [before, sightings] = [new Set(), 0];
  while (simulation.time < 30) {
    const along = Math.max(4 * (simulation.time - 15), 0);
    const viewpoint = eye(Math.min(10 + along, 37), Math.min(3 + Math.max(along - 27, 0), 17));
    simulation.advance(viewpoint);
    const { ids, x, y, level } = simulation.frame({ everyone: true }).bodies;
    const seen = [...ids].filter((id, index) => id < 40 && isInView(BLOCK, viewpoint, x[index], y[index]));
    expect(seen.filter((id) => !before.has(id))).toEqual([]);
    sightings += seen.length;
    before = new Set(ids.filter((_, index) => level[index] > 1));
  }
  expect(sightings).toBeGreaterThan(1000);
});

test('a low wall must lie on the map', () => {
  const { diagnostics } = loadCrowd(BLOCK, { groups, aggregation: { lowWalls: [[0, 6, 90, 13]] } });
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('is off the map')]);
});
