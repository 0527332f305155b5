import { expect, test } from 'vitest';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import { diagnose } from '../../../../../src-main/engine/tools/language/checks/diagnostics';
import { quickFixes } from '../../../../../src-main/engine/tools/language/checks/quick-fixes';
import { type Changes, check, FARM } from './fixture';

function fixed(changes: Changes, title: string) {
  const { analysis, position, edited } = check(changes);
  const fixes = quickFixes(analysis, { ...position, endLine: position.line, endColumn: position.column });
  expect(fixes.map((fix) => fix.title)).toContain(title);
  return edited(fixes.find((fix) => fix.title === title)?.edits ?? []);
}

test.each<[string, Changes]>([
  ['Change to "path"', { 'fine.pddl': ['(path ?from ?to))', '(pa|ht ?from ?to))'] }],
  ['Change to "farmer"', { 'alibi.json': ['["farmer"]', '["far|mr"]'] }],
  ['Change to "keep"', { 'alibi.json': ['"keep"', '"ke|p"'] }],
  ['Change to "pond"', { 'alibi.json': ['ann pond', 'ann pn|od'] }],
  ['Insert ")"', { 'fine.pddl': ['(at ?f ?from) (path', '(at ?f ?from| (path'] }],
  ['Remove ")"', { 'coarse.pddl': ['(reaped ?c))))', '(reaped ?c))))|)'] }],
  [
    'Add :numeric-fluents',
    { 'fine.pddl': FARM['fine.pddl'].replace(' :numeric-fluents', '').replace('(decr', '(de|cr') },
  ],
  ['Remove "dry"', { 'fine.pddl': ['    (ripe ?c - crop)\n', '    (d|ry) ; Unused.\n    (ripe ?c - crop)\n'] }],
  ['Remove "dry"', { 'fine.pddl': ['(reaped ?c - crop))', '(reaped ?c - crop)\n    (d|ry))'] }],
  ['Remove "rain"', { 'fine.pddl': ['(:functions', '(:functions (ra|in) - number'] }],
  ['Remove "hen"', { 'fine.pddl': ['crop plot', 'crop h|en plot'] }],
  ['Remove "rye"', { 'problem.pddl': ['wheat -', 'wheat r|ye -'] }],
  ['Remove "?x"', { 'fine.pddl': ['(?f - farmer ?from', '(?|x - crop ?f - farmer ?from'] }],
  ['Remove "?x"', { 'fine.pddl': ['?p - plot)\n    :pre', '?p - plot ?|x - crop)\n    :pre'] }],
  ['Remove the repeated fact', { 'problem.pddl': ['(ripe wheat)', '(ripe wheat) (ri|pe wheat)'] }],
])('%s restores the text', (title, changes) => expect(fixed(changes, title)).toEqual(FARM));

test.each<[string, Changes, string, string]>([
  [
    'Declare (tired ?f - farmer)',
    { 'fine.pddl': ['(at ?f ?to)', '(at ?f ?to) (ti|red ?f)'] },
    'fine.pddl',
    '(reaped ?c - crop)\n    (tired ?f - farmer))',
  ],
  [
    'Declare (wet ?plot - plot) in fine.pddl',
    { 'problem.pddl': ['(ripe wheat)', '(ripe wheat) (w|et pond)'] },
    'fine.pddl',
    '(wet ?plot - plot))',
  ],
  [
    'Declare the type "hen" in fine.pddl',
    { 'problem.pddl': ['ann -', 'ginger - h|en ann -'] },
    'fine.pddl',
    'plot hen)',
  ],
  [
    'Declare the object "rye"',
    { 'problem.pddl': ['(ripe wheat)', '(ripe r|ye)'] },
    'problem.pddl',
    '- plot rye - crop)',
  ],
  [
    'Declare the constant "wheat"',
    { 'coarse.pddl': [':precondition (ripe ?c)', ':precondition (ripe wh|eat)'] },
    'coarse.pddl',
    'area)\n  (:constants wheat - crop)\n  (:predicates',
  ],
  [
    'Add the parameter ?c',
    { 'fine.pddl': ['?to - plot)\n    :precondition (and', '?to)\n    :precondition (and (ripe ?|c)'] },
    'fine.pddl',
    '?from ?to - object ?c - crop)',
  ],
  [
    'Add the parameter ?c',
    { 'fine.pddl': ['(:action walk', '(:action grow\n    :effect (ripe ?|c))\n  (:action walk'] },
    'fine.pddl',
    'grow\n    :parameters (?c - crop)\n    :effect',
  ],
  [
    'Declare (dry) in fine.pddl',
    {
      'coarse.pddl': FARM['coarse.pddl']
        .replace('(:predicates', '(:predicates (d|ry)')
        .replace('(reaped ?c))))', '(dry))))'),
    },
    'fine.pddl',
    '(dry))',
  ],
])('%s leaves no error', (title, changes, file, expected) => {
  const files = fixed(changes, title);
  expect(files[file]).toContain(expected);
  expect(diagnose(new ProjectAnalysis({ files })).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test.each([
  ['a variable of the right type', '(at ?f ?|q)', 'Change to "?p"'],
  ['a new parameter, where no variable of the right type is near', '(path ?p ?|ff)', 'Add the parameter ?ff'],
])('the first fix for an unknown variable is %s', (_, written, title) => {
  const { analysis, position } = check({ 'fine.pddl': ['(ripe ?c) (at ?f ?p)', `(ripe ?c) ${written}`] });
  expect(quickFixes(analysis, { ...position, endLine: position.line, endColumn: position.column })[0].title).toBe(
    title,
  );
});
