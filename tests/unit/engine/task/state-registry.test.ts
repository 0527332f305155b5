import { expect, test } from 'vitest';
import { StateRegistry } from '../../../../src-main/engine/task/state-registry';

test.each([1, 3, 700])('names each state of %i words once, across chunks', (words) => {
  const registry = new StateRegistry(words);
  const count = Math.floor(300_000 / words);
  const stateOf = (id: number) => new Int32Array(words).fill(-id, words - 1);
  const ids = [...Array(count).keys()];
  expect(ids.every((id) => registry.find(stateOf(id)) === -1 && registry.insert(stateOf(id)) === id)).toBe(true);
  expect(ids.every((id) => registry.insert(stateOf(id)) === id && registry.read(id)[words - 1] === -id)).toBe(true);
  expect(registry.size).toBe(count);
  expect(registry.bytes).toBeGreaterThan(4 * words * count);
});

test('a task in which nothing changes has one state', () => {
  const registry = new StateRegistry(0);
  expect([registry.insert(new Int32Array(0)), registry.insert(new Int32Array(0)), registry.size]).toEqual([0, 0, 1]);
});
