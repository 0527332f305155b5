import { expect, test } from 'vitest';
import { diagnose } from '../../../../../src-main/engine/tools/language/checks/diagnostics';
import { rename } from '../../../../../src-main/engine/tools/language/rename';
import { type Changes, check, FARM } from './fixture';

function renamed(changes: Changes, newName: string) {
  const { analysis, position, edited } = check(changes);
  const outcome = rename(analysis, { ...position, newName });
  return 'edits' in outcome ? edited(outcome.edits) : outcome;
}

// The oracle replaces whole words, which is right where a name has one meaning.
test.each([
  'farmer',
  'plot',
  'area',
  'at',
  'reaped',
  'within',
  'part-of',
  'vigour',
  'reap',
  'ann',
  'pond',
  'home',
  'valley',
])('%s is renamed in every file, from every place that writes it', (name) => {
  const word = new RegExp(`(?<![\\w?-]|; Where a )${name}(?![\\w-])`, 'g');
  const expected = Object.fromEntries(Object.entries(FARM).map(([file, text]) => [file, text.replace(word, 'Été')]));
  for (const [file, text] of Object.entries(FARM)) {
    for (const { index } of text.matchAll(word)) {
      expect(renamed({ [file]: `${text.slice(0, index)}|${text.slice(index)}` }, 'Été')).toEqual(expected);
    }
  }
  expect(diagnose(check({}, expected).analysis)).toEqual([]);
});

test('a parameter is renamed in its action at every level, its phrase and its macro', () => {
  expect(renamed({ 'alibi.json': ['reaps ?c', 'reaps ?|c'] }, 'grain')).toEqual({
    ...FARM,
    'alibi.json': FARM['alibi.json'].replaceAll('?c', '?grain'),
    'coarse.pddl': FARM['coarse.pddl'].replace(/\(:action.*/s, (action) => action.replaceAll('?c', '?grain')),
    'fine.pddl': FARM['fine.pddl'].replace(/\(:action reap.*/s, (action) => action.replaceAll('?c', '?grain')),
  });
});

test('a quantified variable is renamed only where it is bound', () => {
  const files = renamed({ 'areas.pddl': ['(at ?f ?p)', '(at ?f ?|p)'] }, '?q');
  expect(files).toEqual({
    ...FARM,
    'areas.pddl': FARM['areas.pddl'].replace(/\(exists.*/, (it) => it.replaceAll('?p', '?q')),
  });
});

test('half-typed text, other spellings and escapes are renamed too', () => {
  const files = renamed(
    {
      'fine.pddl': ['(at ?f ?to)', '(when (RI|PE ?c))'],
      'alibi.json': ['"(at ann pond)"', '"(and\\n\\u0028Ripe wheat)"'],
    },
    'ready',
  );
  expect(JSON.stringify(files)).not.toMatch(/ripe/i);
  expect(files).toHaveProperty(['alibi.json'], expect.stringContaining('\\u0028ready wheat'));
});

test('a namesake of another kind, or in an unrelated domain, is left alone', () => {
  const other = '(define (domain other) (:predicates (ripe)))';
  const files = renamed(
    { 'other.pddl': other, 'fine.pddl': FARM['fine.pddl'].replace('walk', 'ripe').replace('(ripe', '(ri|pe') },
    'ready',
  );
  expect(files).toMatchObject({ 'other.pddl': other, 'fine.pddl': expect.stringContaining('(:action ripe') });
});

test.each<[Changes, string, string]>([
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, 'PATH', 'fine.pddl already declares the predicate "path"'],
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, 'vigour', 'the function "vigour"'],
  [{ 'problem.pddl': ['ann', 'a|nn'] }, 'valley', 'areas.pddl already declares the object'],
  [{ 'coarse.pddl': ['(not (ripe ?c', '(not (ripe ?|c'] }, '?p', 'already a variable ?p'],
  [{ 'areas.pddl': ['(at ?f ?p)', '(at ?f ?|p)'] }, '?a', 'already a variable ?a'],
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, 'two words', 'cannot be a name'],
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, '12', 'cannot be a name'],
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, 'not', 'keyword'],
  [{ 'coarse.pddl': ['(not', '(n|ot'] }, 'nix', 'Only a type'],
])('%j to %s is refused', (changes, newName, reason) => {
  expect(renamed(changes, newName)).toEqual({ refusal: expect.stringContaining(reason) });
});
