import { expect, it } from 'vitest';
import { parseValue, valueText } from '../../../../src-renderer/panels/design/value-text';

const WORDS = { type: 'array', items: { type: 'string' } };

it.each([
  ['washed, not dirty', WORDS, ['washed', 'not dirty']],
  ['"a, b", "7", "true"', WORDS, ['a, b', '7', 'true']],
  [
    '[1, 2], [3, 4]',
    { type: 'array' },
    [
      [1, 2],
      [3, 4],
    ],
  ],
  ['[1, 2]', { type: 'array' }, [[1, 2]]],
  ['1.3', {}, 1.3],
  ['1.1, 1.5', {}, [1.1, 1.5]],
  ['north gate', {}, 'north gate'],
  ['"gate: 2"', {}, 'gate: 2'],
  ['gate, [4, 5]', {}, ['gate', [4, 5]]],
  ['money: [0, 5], tokens: 2', { type: 'object' }, { money: [0, 5], tokens: 2 }],
  ['A hall, with "tickets"', { type: 'string' }, 'A hall, with "tickets"'],
  ['', WORDS, undefined],
])('the line %j and its value give each other', (line, schema, value) => {
  expect(parseValue(line, schema)).toEqual(value);
  expect(valueText(value, schema)).toBe(line);
});

it('a pair may be typed with its brackets', () => {
  expect(parseValue('[4, 5]', { type: 'array', prefixItems: [{ type: 'number' }, { type: 'number' }] })).toEqual([
    4, 5,
  ]);
  expect(parseValue('[1.1, 1.5]', {})).toEqual([1.1, 1.5]);
});

it('an open bracket is refused', () => expect(() => parseValue('[1, 2', {})).toThrow('close each bracket'));
