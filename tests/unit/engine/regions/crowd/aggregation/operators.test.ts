import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../../../../src-main/engine/base/random';
import {
  AggregationGraph,
  aggregationUtility,
  partition,
} from '../../../../../../src-main/engine/regions/crowd/aggregation/grouping/graph';
import {
  amountsOf,
  combine,
  forgotten,
  poolOf,
  valuesOf,
} from '../../../../../../src-main/engine/regions/crowd/aggregation/minds/pool';
import { OPERATORS } from '../../../../../../src-main/engine/regions/crowd/model/aggregation-schema';

const amounts = fc.array(fc.oneof(fc.nat(3), fc.nat(1e9)), { minLength: 1, maxLength: 30 });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const deviation = (values) =>
  Math.sqrt(sum(values.map((each) => (each - combine('mean', values)) ** 2)) / values.length);

describe('operators', () => {
  it('are what their names say', () => {
    expect(OPERATORS.map((operator) => combine(operator, [10, 1, 2, 7]))).toEqual([20, 1, 10, 5, 4.5]);
  });

  it('are undone by their inverse while the memory lasts', () => {
    const property = fc.property(amounts, fc.constantFrom(...OPERATORS), (values, operator) => {
      expect(amountsOf(poolOf(operator, values), values.length, new Random(1))).toEqual(values);
    });
    fc.assert(property, { seed: 1 });
  });

  it('pass a change of the aggregate on to its members', () => {
    expect(valuesOf({ ...poolOf('sum', [1, 3]), value: 8 }, 2, new Random(1))).toEqual([2, 6]);
    expect(valuesOf({ ...poolOf('max', [1, 3]), value: 8 }, 2, new Random(1))).toEqual([6, 8]);
  });

  it('conserve a sum exactly, whatever is spent and forgotten', () => {
    const recalls = fc.constantFrom('individuals', 'spread', 'nothing');
    const property = fc.property(amounts, recalls, fc.nat(1e9), (values, recall, value) => {
      const pool = forgotten({ ...poolOf('sum', values), value }, recall);
      const shares = amountsOf(pool, values.length, new Random(value));
      expect(sum(shares)).toBe(value);
      expect(shares.every((share) => Number.isInteger(share) && share >= 0)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('forget the members first and their spread later', () => {
    const values = Array.from({ length: 500 }, (_, index) => index);
    const pool = forgotten(poolOf('min', values), 'spread');
    const drawn = valuesOf(pool, 500, new Random(1));
    expect(drawn).not.toEqual(values);
    expect(combine('mean', drawn)).toBeCloseTo(249.5);
    expect(deviation(drawn) / deviation(values)).toBeCloseTo(1, 1);
    expect(new Set(valuesOf(forgotten(pool, 'nothing'), 500, new Random(1)))).toEqual(new Set([0]));
  });
});

describe('the aggregation graph', () => {
  const weights = { space: 1, goal: 1000, needs: 1, speed: 10, event: 1 };
  const limits = { threshold: 2, reach: 4, largest: 5 };
  const crowd = (count, side, random) =>
    Array.from({ length: count }, () => ({
      x: random.next() * side,
      y: random.next() * side,
      size: 1 + random.below(3),
      radius: 0,
      goal: random.below(2),
      kind: random.below(2),
      speed: 1 + random.next(),
      need: random.next(),
      clearance: random.next() * 20,
    }));

  it.each([1000, 1])('has the edges that all pairs give, where goals weigh %d', (goal) => {
    const vertices = crowd(200, 70, new Random(goal));
    const expected = vertices.flatMap((one, first) =>
      vertices.slice(0, first).flatMap((other, second) => {
        const canJoin =
          one.kind === other.kind && one.size + other.size <= 5 && Math.hypot(one.x - other.x, one.y - other.y) <= 4;
        return canJoin && aggregationUtility(one, other, { ...weights, goal }) >= 2 ? `${first} ${second}` : [];
      }),
    );
    const edges = new AggregationGraph().edges(vertices, { ...weights, goal }, limits);
    expect(expected.length).toBeGreaterThan(10);
    expect(edges.map(({ first, second }) => `${first} ${second}`).sort()).toEqual(expected.sort());
  });

  it('values those who are near, alike and far from the view', () => {
    const one = { x: 0, y: 0, size: 1, goal: 0, kind: 0, speed: 1, need: 0, clearance: 10 };
    const utility = (change) => aggregationUtility(one, { ...one, x: 1, ...change }, weights);
    for (const change of [{ x: 2 }, { goal: 1 }, { speed: 1.2 }, { need: 0.5 }, { clearance: 5 }]) {
      expect(utility(change)).toBeLessThan(utility({}));
    }
  });

  it('is cut into groups that share nobody and are no larger than allowed', () => {
    const vertices = crowd(400, 20, new Random(3));
    const groups = partition(vertices, new AggregationGraph().edges(vertices, weights, limits), limits);
    expect(new Set(groups.flat()).size).toBe(groups.flat().length);
    expect(Math.max(...groups.map((group) => sum(group.map(({ size }) => size))))).toBe(5);
    expect(groups.every((group) => new Set(group.map(({ goal, kind }) => `${goal} ${kind}`)).size === 1)).toBe(true);
  });
});
