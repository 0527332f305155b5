import { expect, test } from 'vitest';
import { visibilityOf } from '../../../../src-renderer/kinds/planning/preview/model/measurement';
import { RayCasts } from '../../../../src-renderer/kinds/planning/preview/sensing/ray-casts';

const site = { centre: [0, 0], radius: 20, height: 3 };
const facing = { at: [0, 30, 100], lookAt: [0, 0, 0] };
const wall = (x, z) => ({ shape: 'box', at: [x, z], size: [60, 60, 1], turn: 0 });
const visibility = (viewpoint, ...occluders) => visibilityOf(new RayCasts().cast(viewpoint, { site, occluders }));

test('a wall hides what is behind it and nothing in front of it', () => {
  expect([visibility(facing), visibility(facing, wall(0, 50)), visibility(facing, wall(0, -50))]).toEqual([1, 0, 1]);
});

test.each([60, 100, 3000])('a wall over half of the site reads 0.5 from %d m', (metres) => {
  expect(visibility({ ...facing, at: [0, metres * 0.3, metres] }, wall(30, 40))).toBeCloseTo(0.5, 2);
});

test('a wall across the middle of the site hides its far half', () => {
  const seen = visibility(facing, wall(0, 0));
  expect(seen).toBeGreaterThan(0.3);
  expect(seen).toBeLessThan(0.6);
});

test('a site out of view, or seen from inside an occluder, reads 0', () => {
  expect(visibility({ ...facing, lookAt: [0, 30, 200] })).toBe(0);
  expect(visibility({ ...facing, lookAt: [100, 30, 100] })).toBe(0);
  expect(visibility(facing, { ...wall(0, 100), size: [10, 60, 10] })).toBe(0);
});

test('an observer inside the site, or straight above it, sees it', () => {
  expect([visibility({ at: [1, 2, 1], lookAt: [9, 2, 9] }), visibility({ ...facing, at: [0, 80, 0] })]).toEqual([1, 1]);
});
