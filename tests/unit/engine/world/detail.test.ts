import { expect, test } from 'vitest';
import { readScript } from '../../../../src-main/engine/regions/planning/directing/script';
import { ScriptPlayer } from '../../../../src-main/engine/world/script-player';
import { levelsOf, observe, opened, savedText, start } from '../../support/running';
import { valley } from '../../support/valley';
import { example, projectOf } from '../../support/worlds';

const rovers = (settings = {}) =>
  start(projectOf(example('rovers', { observer: { proximityRange: 100 }, ...settings })));
const at = (distance: number, visibility = 1) => [{ distance, visibility }];

function play(world, ...lines: string[]) {
  const player = new ScriptPlayer(world, world.region(), readScript(lines.join('\n'), 'script'));
  while (player.unplayed) player.step();
}

test('observability weighs proximity against visibility', () => {
  const world = rovers();
  const [detail] = world.detail.all;
  observe(world, at(25, 0.5));
  expect(detail.observation).toEqual({ proximity: 0.75, visibility: 0.5, observability: (1.7 * 0.75 + 0.5) / 2.7 });
  observe(world, at(250, 0));
  expect(detail.observability).toBe(0);
});

test('the level rises at a threshold, and falls only past the hysteresis', () => {
  const world = rovers({ observer: { proximityRange: 100, weights: { proximity: 1, visibility: 0 } } });
  const levels = [61, 60, 61, 64.9, 65.1, 61, 30, 34.9, 35.1, 0, 100].flatMap((distance) => {
    observe(world, at(distance));
    return levelsOf(world);
  });
  expect(levels).toEqual([1, 2, 2, 2, 1, 1, 3, 3, 2, 3, 1]);
});

test('a site gets the finer level after all, once later turns make an alibi possible', () => {
  const world = rovers({ allowExtra: [] });
  const { simulation } = world.region();
  play(world, '(move rover1 waypoint6 waypoint8)');
  observe(world, at(0));
  expect([simulation.level, simulation.failure?.turn.number]).toEqual([1, 1]);
  observe(world, []);
  play(world, ...['8 waypoint4', '4 waypoint3', '3 waypoint6'].map((way) => `(move rover1 waypoint${way})`));
  observe(world, at(0));
  expect([simulation.level, simulation.failure]).toEqual([3, undefined]);
});

test('a turn with an action that was put in keeps its level, and one that was only looked at does not', () => {
  const [told, seen] = [rovers(), rovers()];
  told.command(told.region(), 'act', { calls: [{ name: 'move', terms: ['rover1', 'waypoint6', 'waypoint7'] }] });
  seen.region().upcoming();
  for (const world of [told, seen]) observe(world, at(0));
  expect([told, seen].flatMap(levelsOf)).toEqual([1, 3]);
  told.advanceTo(told.region().stepEnd);
  expect(levelsOf(told)).toEqual([3]);
});

test.each([
  [{ at: [0, 30], heading: -90 }, 1],
  [{ at: [0, 30], heading: -55 }, 0.5],
  [{ at: [0, 30], heading: 90 }, 0],
  [{ at: [0, 30] }, 1],
  [{ at: [0, 0], height: 30, heading: 0, pitch: -90 }, 1],
  [{ at: [0, 0], height: 30, heading: 0 }, 0],
])('an observer at %j sees this share of the site at the origin: %d', (observer, share) => {
  const world = valley();
  world.apply({ kind: 'observe', observer });
  expect(world.detail.all[0].observation).toMatchObject({ proximity: 0.75, visibility: expect.closeTo(share) });
  expect(world.detail.all[2].observability).toBe(0);
});

test('a saved run keeps a pin, unless that was temporary', () => {
  const world = valley();
  world.apply({ kind: 'pin', region: 0, level: 2 });
  world.apply({ kind: 'pin', region: 1, level: 2, isTemporary: true });
  const copy = opened(world.definition, savedText(world)).world;
  expect(levelsOf(copy)).toEqual([2, 2, 1]);
  copy.advanceTo(1);
  expect(levelsOf(copy)).toEqual([2, 1, 1]);
});
