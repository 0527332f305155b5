import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap, IntegerHeap } from '../../../../src-main/engine/base/heap';

test('both heaps pop the least, however pushes and pops are mixed', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(9), { freq: 3 }), { minLength: 40 }), (steps) => {
      const [objects, integers] = [new Heap(), new IntegerHeap()];
      const sorted = [];
      for (const [tieBreak, key] of steps.entries()) {
        if (key !== null) {
          objects.push({ key, tieBreak });
          integers.push(key, tieBreak);
          sorted.push({ key, tieBreak });
          continue;
        }
        const least = sorted.sort((a, b) => a.key - b.key).shift();
        expect(objects.pop()).toEqual(least);
        if (least) expect([steps[integers.pop()], integers.key]).toEqual([least.key, least.key]);
      }
      expect([objects.size, integers.size]).toEqual([sorted.length, sorted.length]);
    }),
    { seed: 1 },
  );
});
