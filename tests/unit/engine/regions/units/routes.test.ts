import { expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Random } from '../../../../../src-main/engine/base/random';
import { MAX_TABLE_NODES } from '../../../../../src-main/engine/regions/units/terrain/path-table';
import { cornersOf, lengthOf } from '../../../../../src-main/engine/regions/units/terrain/route';
import { block, clearance, lineClearance, unitsWorld } from '../../../support/units';

/** Stars that may be concave, overlap, run either way round and reach off the map. */
function randomWorld(random) {
  const obstacles = Array.from({ length: 7 }, () => {
    const [x, y, count, turn] = [80 * random.next(), 60 * random.next(), 4 + random.below(5), random.below(2) || -1];
    const corner = (_, index) => {
      const [angle, reach] = [(turn * 2 * Math.PI * index) / count, 2 + 14 * random.next()];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    };
    return { corners: Array.from({ length: count }, corner) };
  });
  const scenario = unitsWorld({ obstacles });
  const freePoint = () => {
    const point = [80 * random.next(), 60 * random.next()];
    return scenario.terrain.isFree(...point) ? point : freePoint();
  };
  return { obstacles, terrain: scenario.terrain, router: scenario.prepare(UNWATCHED), freePoint };
}

/** Dijkstra's search over every pair of points that see each other. */
function plainShortest(terrain, points) {
  const lengths = points.map((_, index) => (index === 0 ? 0 : Infinity));
  for (const open = new Set(points.keys()); open.size > 0; ) {
    const from = [...open].reduce((best, each) => (lengths[each] < lengths[best] ? each : best));
    open.delete(from);
    for (const to of open) {
      const length = lengths[from] + Math.hypot(points[to][0] - points[from][0], points[to][1] - points[from][1]);
      if (length < lengths[to] && terrain.isClear(...points[from], ...points[to])) lengths[to] = length;
    }
  }
  return lengths[1];
}

it('knows where a unit can stand and move, as plain distances do', () => {
  const random = new Random(1);
  const { obstacles, terrain, freePoint } = randomWorld(random);
  for (let round = 0; round < 150; round++) {
    const [from, to] = [freePoint(), [1 + 78 * random.next(), 1 + 58 * random.next()]];
    expect(terrain.isFree(...to)).toBe(clearance(obstacles, to) >= 0.5);
    const gap = lineClearance(obstacles, from, to, 0.5);
    if (terrain.isClear(...from, ...to)) expect(gap).toBeGreaterThan(0.4999);
    else expect(gap).toBeLessThan(0.56);
  }
});

it.each([1, 2, 3, 4])('finds the shortest route over the corners, or that there is none (seed %i)', (seed) => {
  const { terrain, router, freePoint } = randomWorld(new Random(seed));
  const nodes = [...router.graph.x].map((x, node) => [x, router.graph.y[node]]);
  for (let round = 0; round < 25; round++) {
    const [from, to] = [freePoint(), freePoint()];
    const best = plainShortest(terrain, [from, to, ...nodes]);
    for (const route of [router.shortest(...from, ...to), router.avoiding(from, to, () => false)]) {
      expect(route === undefined).toBe(best === Infinity);
      if (!route) continue;
      // A line that does not graze a corner can save a few centimetres of its mitre.
      expect(Math.abs(lengthOf(route) - best)).toBeLessThan(0.1);
      const corners = cornersOf(route);
      expect(corners.slice(1).every((corner, index) => terrain.isClear(...corners[index], ...corner))).toBe(true);
    }
  }
});

it('searches a graph that is too large for a table, and finds the shortest routes there too', () => {
  const scenario = unitsWorld({ size: [200, 200], rocks: { count: 90, radius: [2, 4] } });
  const { terrain } = scenario;
  const router = scenario.prepare(UNWATCHED);
  expect(router.graph.count).toBeGreaterThan(MAX_TABLE_NODES);
  const nodes = [...router.graph.x].map((x, node) => [x, router.graph.y[node]]);
  for (const [from, to] of [
    [
      [1, 1],
      [199, 199],
    ],
    [
      [199, 60],
      [1, 120],
    ],
    [
      [90, 1],
      [100, 199],
    ],
  ]) {
    const best = plainShortest(terrain, [from, to, ...nodes]);
    expect(Math.abs(lengthOf(router.shortest(...from, ...to)) - best)).toBeLessThan(0.1);
  }
});

it('passes a wall at a quarter more than the radius', () => {
  const route = unitsWorld({ obstacles: [block(30, 0, 32, 40)] })
    .prepare(UNWATCHED)
    .shortest(20, 20, 50, 20);
  expect(route).toEqual([20, 20, 29.375, 40.625, 32.625, 40.625, 50, 20]);
});
