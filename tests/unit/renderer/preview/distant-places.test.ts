import { expect, test } from 'vitest';
import { DistantPlaces } from '../../../../src-renderer/kinds/planning/preview/site/distant-places';

test.each([0.3, 1, 3.9])('places of %f pixels are each covered by one square, of 4 to 8 pixels', (pixels) => {
  const distant = new DistantPlaces();
  const places = Array.from({ length: 1600 }, (_, at) => [(at % 40) * 2 - 31, Math.floor(at / 40) * 2 - 31]);
  const squares = places.map(([x, z]) => distant.squareOf(x, z, 2, pixels)).filter((each) => typeof each !== 'string');
  for (const [x, z] of places) {
    const over = squares.filter((each) => Math.max(Math.abs(each.x - x), Math.abs(each.z - z)) < each.side / 2);
    expect(over).toHaveLength(1);
    expect((over[0].side / 2) * pixels).toBeGreaterThanOrEqual(4);
    expect((over[0].side / 2) * pixels).toBeLessThan(8);
  }
  expect(distant.squareOf(1, 1, 2, 4)).toBe('own');
});
