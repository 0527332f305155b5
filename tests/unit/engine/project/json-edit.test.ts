import fc from 'fast-check';
import { type ParseError, parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withJsonValue } from '../../../../src-main/engine/project/json-edit';

const TEXT = `{
  // The name.
  "name": "a", // one
  "levels": [{ "domain": "x" }, { "domain": "y", "observability": 0.4 }],
  "scene": { /* empty */ },
  "agents": [
    "p", // two
    "q",
  ] // three
}
`;

test.each([
  [['levels', 1, 'observability'], 0.5, '0.4', '0.5'],
  [['levels', 0, 'turnSeconds'], 2, '"x" }', '"x", "turnSeconds": 2 }'],
  [['levels', 1, 'observability'], undefined, ', "observability": 0.4', ''],
  [['levels', 0], undefined, '{ "domain": "x" }, ', ''],
  [['agents', 2], 'r', '"q",\n', '"q",\n    "r",\n'],
  [['agents', 1], undefined, '    "q",\n', ''],
  [
    ['observer', 'weights', 'proximity'],
    2,
    '] // three',
    '], // three\n  "observer": { "weights": { "proximity": 2 } }',
  ],
  [['missing', 'key'], undefined, '', ''],
])('%j set to %j changes nothing else', (path, value, before, after) => {
  expect(withJsonValue(TEXT, path, value)).toBe(TEXT.replace(before, after));
});

test('inserts before an element', () => {
  expect(withJsonValue(TEXT, ['agents', 0], 'o', true)).toBe(TEXT.replace('"p"', '"o",\n    "p"'));
});

test('refuses a text that it might make worse', () => {
  expect(() => withJsonValue('{ "a": ', ['a'], 1)).toThrow('syntax error');
});

test('any run of changes gives the values of a plain object, and keeps the comments', () => {
  const keys = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 3 });
  const path = fc
    .tuple(fc.constantFrom([], ['scene'], ['levels', 0]), keys)
    .map(([start, rest]) => [...start, ...rest]);
  const value = fc.constantFrom(undefined, undefined, 1, 'é"', {}, { a: 'long '.repeat(20), b: 2 });
  fc.assert(
    fc.property(fc.array(fc.tuple(path, value), { maxLength: 12 }), (changes) => {
      const expected = parse(TEXT);
      let text = TEXT;
      for (const [path, value] of changes) {
        text = withJsonValue(text, path, value);
        setPlainly(expected, path, structuredClone(value));
      }
      const errors: ParseError[] = [];
      expect(parse(text, errors, { allowTrailingComma: true })).toEqual(expected);
      expect(errors).toEqual([]);
      for (const comment of ['// The name.', '// one', '/* empty */', '// two', '// three'])
        expect(text).toContain(comment);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

function setPlainly(target, [key, ...rest], value) {
  if (rest.length === 0) {
    if (value === undefined) delete target[key];
    else target[key] = value;
    return;
  }
  if (typeof target[key] !== 'object' && value !== undefined) target[key] = {};
  if (typeof target[key] === 'object') setPlainly(target[key], rest, value);
}

test('an array on one line is opened up for an element of several lines', () => {
  const long = 'x'.repeat(90);
  expect(withJsonValue('{\n  "all": [{"a":1}], // Ours.\n}', ['all', 0], { long }, true)).toBe(
    `{\n  "all": [\n    {\n      "long": "${long}"\n    },\n    {"a":1}\n  ], // Ours.\n}`,
  );
});
