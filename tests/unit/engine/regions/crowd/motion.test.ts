import { expect, test } from 'vitest';
import { isWall } from '../../../../../src-main/engine/regions/crowd/maps/grid';
import { counterflow, emptyRoom, loneWalk, speedAt, weidmann } from '../../../support/crowd-experiments';
import { closestPair, openGround, randomMap, runOut, startCrowd } from '../../../support/crowds';
import { Dice } from '../../../support/dice';

test('each marker within reach goes to the nearest body', () => {
  const map = randomMap(new Dice(3), 20, 6).map((line, row) => (row === 0 ? '.'.repeat(20) : line));
  const groups = [{ name: 'a', agents: 70, from: [0, 0, 19, 5], to: [0, 0], mode: 'direct', proxemics: 1.2 }];
  const { environment, bodies, model } = startCrowd(map, { groups }).crowd;
  const key = (x: number, y: number) => `${x.toFixed(5)} ${y.toFixed(5)}`;
  const held: string[][] = Array.from({ length: bodies.count }, () => []);
  environment.motion.markers.within(0, 0, 20, 6, (x, y) => {
    const distances = held.map((_, body) => Math.hypot(bodies.x[body] - x, bodies.y[body] - y));
    const least = Math.min(...distances);
    if (least < 1.2 && !isWall(model.grid, Math.floor(x), Math.floor(y)))
      held[distances.indexOf(least)].push(key(x, y));
  });
  expect(held.flat().length).toBeGreaterThan(1000);
  expect(held.map((_, body) => environment.motion.markersOf(bodies, body).map((at) => key(...at)))).toEqual(held);
});

test('a crowd that is large enough to be sorted, on a map that its buckets wrap round, stays apart', () => {
  const groups = [0, 1].map((way) => ({
    name: `${way}`,
    agents: 1100,
    from: [240, 0, 269, 29],
    to: [599 * way, 0],
    mode: 'direct',
  }));
  const simulation = startCrowd(openGround(600, 40), { groups });
  const { bodies, people } = simulation.crowd;
  runOut(simulation, 0.5);
  expect(closestPair(simulation)).toBeGreaterThanOrEqual(0.34);
  expect([...people.body].map((body) => [bodies.person[body], bodies.group[body]])).toEqual([
    ...people.group.entries(),
  ]);
});

test('one walker at 1.33 m/s covers 40 m in 26 to 34 s', () => {
  expect(Math.abs(loneWalk(1) - 30)).toBeLessThan(4);
});

test('100 against 100 form lanes and all arrive, never closer than 0.3 m', () => {
  const { arrived, closest, lanes, mixed } = counterflow(1);
  expect(arrived).toBe(200);
  expect(closest).toBeGreaterThanOrEqual(0.3);
  expect(lanes).toBeGreaterThan(3 * mixed);
}, 30_000);

test.each([0.5, 1, 2, 3])("at %f a square metre, the speed is near Weidmann's", (density) => {
  expect(Math.abs(speedAt(density, 5) - weidmann(density))).toBeLessThan(0.1);
});

test('half the doors take about twice the time, with an arch before each and a spread behind', () => {
  const [four, two] = [emptyRoom(4, 160, 1), emptyRoom(2, 160, 1)];
  expect([four.left, two.left]).toEqual([0, 0]);
  expect(Math.abs(two.seconds / four.seconds - 2)).toBeLessThan(0.4);
  expect(Math.min(...two.archWidths, ...two.spreads)).toBeGreaterThan(2);
  for (const arch of two.arches) expect(Math.abs(Math.log2(arch))).toBeLessThan(1);
}, 30_000);

test.each([
  ['a door', 1],
  ['a passage', 6],
])('%s that is too narrow for two and is used both ways does not lock', (_, length) => {
  const room = '.'.repeat(10);
  const map = openGround(1, 11).map((_, row) => room + (row === 5 ? '.' : '#').repeat(length) + room);
  const last = 19 + length;
  const groups = [
    { name: 'east', agents: 15, from: [1, 0, 9, 10], to: [last, 0, last, 10], mode: 'astar' },
    { name: 'west', agents: 15, from: [last - 9, 0, last - 1, 10], to: [0, 0, 0, 10], mode: 'astar' },
  ];
  expect(runOut(startCrowd(map, { cellSize: 0.5, groups }), 150)).toBeLessThan(120);
});

test('a door of 1 m that is used both ways does not lock', () => {
  const map = openGround(15, 7).map((line, row) => (row === 3 ? line : '.......#.......'));
  const groups = [
    { name: 'east', agents: 25, from: [1, 0, 6, 6], to: [14, 0, 14, 6], mode: 'astar' },
    { name: 'west', agents: 25, from: [8, 0, 13, 6], to: [0, 0, 0, 6], mode: 'astar' },
  ];
  expect(runOut(startCrowd(map, { groups }), 150)).toBeLessThan(120);
});
