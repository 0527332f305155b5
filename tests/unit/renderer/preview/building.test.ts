import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spansOf } from '../../../../src-renderer/kinds/planning/card/day-spans';
import { effectOf, rowsOf } from '../../../../src-renderer/kinds/planning/card/statements';
import { gripPoint, gripped } from '../../../../src-renderer/kinds/planning/preview/model/occluder-grips';

test('a handle that is dragged to where it would be on another occluder gives that occluder', () => {
  const metres = fc.integer({ min: 1, max: 90 });
  const degrees = fc.integer({ min: -179, max: 180 });
  const check = (size, turn, other, otherTurn) => {
    const before = { shape: 'box', at: [3, -7], size, turn } as const;
    const changes = {
      width: { size: size.with(0, other) },
      height: { size: size.with(1, other) },
      depth: { size: size.with(2, other) },
      turn: { turn: otherTurn },
    };
    for (const [grip, change] of Object.entries(changes)) {
      const after = { ...before, ...change };
      const dragged = gripped(before, grip, gripPoint(before, grip, 0.1), gripPoint(after, grip, 0.1));
      expect({ ...dragged, turn: dragged.turn + 0 }).toEqual(after);
    }
  };
  fc.assert(fc.property(fc.tuple(metres, metres, metres), degrees, metres, degrees, check), { seed: 4 });
});

test('the steps of a walk are one span of the day, and a pause or another action ends it', () => {
  const doings = Object.entries({ 0: 'walk', 10: 'walk', 50: 'walk', 55: 'eat' }).map(([time, name]) => ({
    name,
    time: Number(time),
    seconds: 10,
  }));
  expect(spansOf(doings, 60, 5).map(({ start, end, count }) => [start, end, count])).toEqual([
    [0, 20, 2],
    [50, 55, 1],
    [55, 60, 1],
  ]);
});

test('a card lists what could hold beside what does', () => {
  const trait = (name, isNumber) => ({ name, isNumber, parameters: [{ name: '?p', type: 'person' }], slot: 0 });
  const facts = [
    { name: 'fears', terms: ['bo', 'ann'] },
    { name: 'home', terms: ['ann', 'mill'] },
    { name: 'coins', terms: ['ann'], value: 0 },
    { name: 'awake', terms: ['ann'] },
  ];
  const rows = rowsOf('ann', facts, [
    trait('ill', false),
    trait('awake', false),
    trait('coins', true),
    trait('age', true),
  ]);
  expect(rows.flags.map(({ name, holds }) => `${name} ${holds}`)).toEqual(['ill false', 'awake true']);
  expect(rows.numbers.map(({ name, value }) => `${name} ${value}`)).toEqual(['coins 0', 'age undefined']);
  expect(effectOf({ remove: [rows.ties[0]], set: [{ fluent: facts[2], value: -2 }] })).toBe(
    '(and (not (home ann mill)) (assign (coins ann) -2))',
  );
});
