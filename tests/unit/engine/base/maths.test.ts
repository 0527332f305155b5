import { expect, test } from 'vitest';
import * as exported from '../../../../src-main/engine/base/maths';
import { Random } from '../../../../src-main/engine/base/random';

const maths = { ...exported };
const between = (low: number, high: number) => (random: Random) => low + (high - low) * random.next();
const anySize = (random: Random) => 10 ** between(-300, 300)(random);

test.each([
  ['sin', [between(-1000, 1000)], 4],
  ['cos', [between(-1000, 1000)], 4],
  ['tan', [between(-2, 2)], 6],
  ['atan', [between(-4, 4)], 4],
  ['atan2', [between(-9, 9), between(-9, 9)], 4],
  ['acos', [between(-1, 1)], 4],
  ['exp', [between(-700, 700)], 4],
  ['log', [anySize], 4],
  ['log', [between(0, 3)], 4],
  ['log2', [anySize], 4],
  ['log1p', [between(-1e-6, 1e-6)], 4],
  ['pow', [between(0.1, 10), between(-8, 8)], 64],
  ['hypot', [between(-9, 9), between(-9, 9), between(-9, 9)], 4],
] as const)('%s is within a few last places of the engine’s own', (name, draws, places) => {
  const [ours, own]: ((...values: number[]) => number)[] = [maths[name], Math[name]];
  const random = new Random(1);
  const errors = Array.from({ length: 5000 }, () => {
    const values = draws.map((draw) => draw(random));
    return Math.abs(ours(...values) / own(...values) - 1) / Number.EPSILON;
  });
  expect(Math.max(...errors)).toBeLessThanOrEqual(places);
});

test('the edges of the ranges and the round cases are exact', () => {
  const edges = [0, -0, Infinity, -Infinity, Number.NaN];
  for (const name of ['sin', 'cos', 'atan', 'exp', 'log', 'log2'] as const)
    expect(edges.map((x) => maths[name](x))).toEqual(edges.map((x) => Math[name](x)));
  for (const x of [0, -0, 1, -1]) for (const y of [0, -0, 1, -1]) expect(maths.atan2(y, x)).toBe(Math.atan2(y, x));
  for (const exponent of [-1074, -1030, -1, 0, 1, 29, 1023])
    expect(maths.log2(maths.powerOfTwo(exponent))).toBe(exponent);
  expect([maths.acos(1), maths.acos(0), maths.acos(-1)]).toEqual([0, Math.PI / 2, Math.PI]);
  expect([maths.sin(Math.PI / 2), maths.cos(Math.PI), maths.pow(0.5, 3), maths.pow(10, -2)]).toEqual([
    1, -1, 0.125, 0.01,
  ]);
});
