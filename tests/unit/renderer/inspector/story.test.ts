import { expect, test } from 'vitest';
import { addedSteps, latestStory } from '../../../../src-renderer/kinds/planning/inspector/story';

const turn = (id, name, alibi?) => ({ id, alibi, actions: [{ agent: 'a', call: { name } }] });

test('the story is the latest turn whose alibi adds a step, at any depth', () => {
  const plain = turn(1, 'move', [turn(2, 'move')]);
  const detour = turn(3, 'move', [turn(4, 'move'), turn(5, 'move')]);
  const deep = turn(6, 'move', [turn(7, 'move', [turn(8, 'charge'), turn(9, 'move')])]);
  expect(latestStory([detour, plain])).toBe(detour);
  expect(latestStory([deep, plain]).id).toBe(7);
  expect(latestStory([plain, turn(10, 'move')])).toBe(plain);
  expect(latestStory([turn(10, 'move')])).toBeUndefined();
});

test('a reason is given once, and no added step is left without one', () => {
  const steps = [{ reason: 'blocked; x' }, {}, { reason: 'blocked; y' }, { reason: 'blocked; y' }];
  expect(addedSteps(steps).map(({ number, reason }) => `${number} ${reason}`)).toEqual(['1 blocked; x', '2 y', '3 y']);
});
