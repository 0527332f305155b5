import { expect, test } from 'vitest';
import { replyTo } from '../../../src-main/api/rpc/json-rpc';
import { Host } from '../../../src-main/cli/serve/host';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

const PATH = 'resources/examples/units';
const files = readProject(PATH);

test('a world of units follows its observer, and goes on from a save as it would have', () => {
  const world = openSpatialWorld(files, { seed: 5 });
  world.observe(null);
  for (let frame = 0; frame < 60; frame++) world.advance(1 / 60);
  const { x, y, ids, level } = world.frame().bodies;
  expect([world.time, level[0]]).toEqual([expect.closeTo(1), 1]);
  world.observe({ at: [x[0] - 3, y[0]], heading: 0 });
  world.advance(0.5);
  expect(world.story(ids[0]).level).toBe(world.layout().levels.length);
  const later = openSpatialWorld(files, { saved: world.save() });
  for (const each of [world, later]) each.advance(1);
  expect(later.frame()).toEqual(world.frame());
  expect(() => openWorld(files)).toThrow('open it with openSpatialWorld');
});

test('serve gives its frames as plain arrays', async () => {
  const host = new Host();
  await host.dispatch('open', { path: PATH });
  const reply = await replyTo('{"jsonrpc": "2.0", "id": 1, "method": "frame", "params": {"limit": 2}}', host.dispatch);
  expect(JSON.parse(reply).result.bodies.x).toEqual([expect.any(Number), expect.any(Number)]);
});
