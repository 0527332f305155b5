import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockAt, blocksOf } from '../../../../src-renderer/kinds/planning/timeline/layout/blocks';
import { geometryOf, windowAround } from '../../../../src-renderer/kinds/planning/timeline/layout/geometry';
import { lanesInView, tickSeconds } from '../../../../src-renderer/panels/timeline/geometry';
import { clockText } from '../../../../src-renderer/run/wording';

const UNFOLDED = { byDefault: 'unfolded', toggled: new Set() };
const turn = (id, level, start, end, alibi?, status = alibi ? 'explained' : 'waiting') => ({
  id,
  level,
  start,
  end,
  alibi,
  status,
  actions: [],
});
const NESTED = [turn(0, 1, 0, 1, [turn(1, 2, 0, 0.5, [turn(3, 3, 0, 0.5)]), turn(2, 2, 0.5, 1, [turn(4, 3, 0.5, 1)])])];
const column = (blocks, time) => [0.1, 0.45, 0.9].map((share) => blockAt(blocks, time, share)?.turn.id);

test('a lane stacks a turn on its alibis, and keeps the finest where it is thin', () => {
  expect(column(blocksOf(NESTED, UNFOLDED, 3), 0.7)).toEqual([0, 2, 4]);
  expect(column(blocksOf(NESTED, UNFOLDED, 2), 0.7)).toEqual([0, 0, 4]);
  expect(column(blocksOf(NESTED, UNFOLDED, 1), 0.7)).toEqual([4, 4, 4]);
});

test('a folded turn takes the place of its alibi', () => {
  const blocks = blocksOf(NESTED, { ...UNFOLDED, toggled: new Set([2]) }, 1);
  expect([column(blocks, 0.2)[0], column(blocks, 0.7)[0]]).toEqual([3, 2]);
  expect(blocksOf(NESTED, { byDefault: 'folded', toggled: new Set() }, 3)).toHaveLength(1);
});

test('a covered turn leaves room for the alibi that explains it', () => {
  const turns = [turn(0, 1, 0, 1, undefined, 'covered'), turn(1, 1, 1, 2, [turn(2, 2, 0, 2)])];
  expect(column(blocksOf(turns, UNFOLDED, 2), 0.5)).toEqual([0, 0, 2]);
});

test('the window holds the view and is less than twice as long, and the marks are neither crowded nor rare', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.property(between(0, 1e6), between(0.01, 1e6), (from, seconds) => {
    const window = windowAround(from, seconds);
    expect(window.from).toBeLessThanOrEqual(from);
    expect(window.to).toBeGreaterThanOrEqual(from + seconds);
    expect(window.to - window.from).toBeLessThan(seconds * 2);
    const gap = (tickSeconds(1000 / seconds) * 1000) / seconds;
    expect(gap).toBeGreaterThan(70);
    expect(gap).toBeLessThan(200);
  });
  fc.assert(property, { seed: 1 });
});

test('of hundreds of lanes, only those in view are drawn', () => {
  const geometry = geometryOf(330, 3, Array(500).fill('agent'));
  const room = { width: 800, height: 330, scrollTop: 100 * geometry.laneHeight };
  expect(lanesInView({ ...geometry, laneCount: 500 }, room)).toEqual([100, 109]);
});

test('a clock carries what it rounds', () => {
  expect([clockText(59.96, 1), clockText(185), clockText(7385)]).toEqual(['1:00.0', '3:05', '2:03:05']);
});
