import { expect, test } from 'vitest';
import { checksumming, checksumOf } from '../../../../src-main/engine/base/checksum';
import { jsonPieces } from '../../../../src-main/engine/base/json-pieces';
import { finish } from '../../../../src-main/engine/base/paced';
import { packing, unpack } from '../../../../src-main/engine/base/packing';
import { Random } from '../../../../src-main/engine/base/random';

function randomValue(random: Random, depth: number): unknown {
  const length = [0, 3, depth === 1 ? 9000 : 6][random.below(3)];
  const parts = (): unknown[] => Array.from({ length }, () => randomValue(random, depth - 1));
  if (depth === 0) return [undefined, null, true, 1.5, 'a"\n'][random.below(5)];
  const kind = random.below(3);
  if (kind === 0) return 'x'.repeat(random.below(2)) + '😀'.repeat(5 * length);
  return kind === 1 ? parts() : Object.fromEntries(parts().map((part, at) => [`"${at}`, part]));
}

test('the pieces are short, and make up the JSON and its checksum', () => {
  let mostPieces = 0;
  for (let seed = 0; seed < 40; seed++) {
    const value = randomValue(new Random(seed), 3);
    const [pieces, whole] = [[...jsonPieces(value)], JSON.stringify(value)];
    expect(pieces.join('') === whole, `seed ${seed}`).toBe(true);
    expect(pieces.every(({ length }) => length < 70_000)).toBe(true);
    expect(finish(checksumming(pieces))).toBe(checksumOf(whole));
    mostPieces = Math.max(mostPieces, pieces.length);
  }
  expect(mostPieces).toBeGreaterThan(10);
});

test('chunks of any size and kind unpack as they were packed', () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    const chunks = Array.from({ length: seed % 7 }, () => {
      const values = [1, 4, 256][random.below(3)];
      return Uint8Array.from({ length: random.below([3, 300, 150_000][random.below(3)]) }, () => random.below(values));
    });
    expect(Buffer.concat(chunks).equals(unpack(finish(packing(chunks)))), `seed ${seed}`).toBe(true);
  }
});
