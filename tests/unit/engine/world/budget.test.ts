import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CostMeter } from '../../../../src-main/engine/regions/planning/site/cost-meter';
import { allocate } from '../../../../src-main/engine/world/detail/budget';

const sum = (offers) =>
  offers.reduce((a, b) => ({ cost: a.cost + b.cost, notice: a.notice + b.notice }), { cost: 0, notice: 0 });

test('no combination within the budget is noticed less', () => {
  const offers = fc.array(fc.record({ cost: fc.nat(20), notice: fc.nat(20) }), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.array(offers, { maxLength: 6 }), fc.nat(60), (sites, budget) => {
    const all = sites
      .reduce((rows, each) => rows.flatMap((row) => each.map((offer) => [...row, offer])), [[]])
      .map(sum);
    const affordable = all.filter(({ cost }) => cost <= budget);
    const picked = sum(allocate(sites, budget).map((pick, site) => sites[site][pick]));
    expect(picked.cost).toBeLessThanOrEqual(Math.max(budget, Math.min(...all.map(({ cost }) => cost))));
    if (affordable.length > 0) expect(picked.notice).toBe(Math.min(...affordable.map(({ notice }) => notice)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a cost leaves out the warm-up, damps a pause, and is scaled to levels that have not run', () => {
  const meter = new CostMeter([
    { groundActions: 99, turnSeconds: 10 },
    { groundActions: 399, turnSeconds: 2 },
  ]);
  for (const ms of [90, 40, 9, 5, ...Array(20).fill(1)]) meter.record(1, ms);
  expect([meter.costOf(1), meter.costOf(2)]).toEqual([0.1, 2]);
  meter.record(1, 500);
  expect(meter.costOf(1)).toBeCloseTo(0.1 + 0.3 / 21, 6);
  for (const ms of [1.3, 0.9, 1.2]) meter.record(1, ms);
  expect(meter.costOf(1)).toBeCloseTo(0.1 + 0.3 / 21, 6);
});
