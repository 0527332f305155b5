import fc from 'fast-check';
import { expect, test } from 'vitest';
import { levelFor, observe } from '../../../../src-main/engine/world/detail/observability';
import { groundRadius, levelRings } from '../../../../src-renderer/kinds/planning/preview/model/level-rings';

const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);

test('an observer is inside a ring exactly where the engine runs its level', () => {
  const weight = fc.constantFrom(0, 0.5, 1, 1.7);
  const cases = fc.record({
    threshold: share,
    visibility: share,
    importance: share,
    proximity: weight,
    seen: weight,
    distance: fc.nat(200),
  });
  fc.assert(
    fc.property(cases, ({ threshold, visibility, importance, proximity, seen, distance }) => {
      fc.pre(proximity + seen > 0);
      const settings = {
        weights: { proximity, visibility: seen, importance: 0.5 },
        hysteresis: 0.05,
        proximityRange: 120,
      };
      // Off the grid of the other numbers, so that no case falls on a ring.
      const thresholds = [0, Math.min(threshold, 0.99) + 1e-7];
      const levels = thresholds.map((observability, at) => ({ number: at + 1, observability }));
      const [{ starts, lasts }] = levelRings({ ...settings, levels }, visibility, importance);
      const { observability } = observe({ distance, visibility }, settings, importance);
      expect(distance <= starts).toBe(levelFor(observability, 1, thresholds, 0.05) === 2);
      expect(distance <= lasts).toBe(levelFor(observability, 2, thresholds, 0.05) === 2);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a ring on the ground lies below the observer at that distance', () => {
  expect([groundRadius(50, 30), groundRadius(20, 30), groundRadius(Infinity, 30)]).toEqual([40, undefined, undefined]);
});
