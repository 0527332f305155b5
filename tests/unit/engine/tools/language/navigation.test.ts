import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import type { OutlineItem } from '../../../../../src-main/engine/tools/language/analysis/results';
import { diagnose } from '../../../../../src-main/engine/tools/language/checks/diagnostics';
import { quickFixes } from '../../../../../src-main/engine/tools/language/checks/quick-fixes';
import { colours } from '../../../../../src-main/engine/tools/language/colours';
import { folds } from '../../../../../src-main/engine/tools/language/folding';
import { formatDocument } from '../../../../../src-main/engine/tools/language/format-document';
import { complete } from '../../../../../src-main/engine/tools/language/help/completion';
import { hover } from '../../../../../src-main/engine/tools/language/help/hover';
import { signatureHelp } from '../../../../../src-main/engine/tools/language/help/signature-help';
import { diffLevels } from '../../../../../src-main/engine/tools/language/levels/diff';
import { overview } from '../../../../../src-main/engine/tools/language/levels/overview';
import { definition, references } from '../../../../../src-main/engine/tools/language/navigation';
import { outline } from '../../../../../src-main/engine/tools/language/outline';
import { rename } from '../../../../../src-main/engine/tools/language/rename';
import { type Changes, check, FARM } from './fixture';

test.each<[Changes, string]>([
  [
    { 'fine.pddl': ['(at ?f ?to)', '(a|t ?f'] },
    '(at ?f - farmer ?p - plot) Where a farmer stands. Read by walk, reap. Written by walk. Only at level 2.',
  ],
  [
    { 'problem.pddl': ['(path', '(pa|th'] },
    '(path ?from ?to - plot) One way. Read by walk. No action writes it. Only at level 2.',
  ],
  [{ 'problem.pddl': ['(ripe wheat', '(ripe whe|at'] }, 'wheat - crop At every level.'],
  [{ 'areas.pddl': ['home valley', 'home val|ley'] }, 'valley - area Only at level 1.'],
  [{ 'fine.pddl': ['(at ?f ?to)', '(at ?f ?t|o)'] }, '?to - plot A parameter of walk.'],
  [{ 'fine.pddl': ['(decrease', '(dec|rease'] }, 'Takes from a number.'],
  [{ 'alibi.json': ['["reap"]', '["re|ap"]'] }, '(reap ?f - farmer ?c - crop ?p - plot) At every level.'],
  [{ 'alibi.json': ['"keep"', '"se|ed": 2, "keep"'] }, 'Seeds the random choices of a run. The default is 1.'],
])('hover in %j', (changes, expected) => {
  const { analysis, position } = check(changes);
  const { code = '', paragraphs = [] } = hover(analysis, position) ?? {};
  expect([code, ...paragraphs].join(' ').trim()).toBe(expected);
});

test.each<[Changes, string]>([
  [{ 'problem.pddl': ['(ripe', '(ri|pe'] }, 'fine.pddl:9'],
  [{ 'coarse.pddl': ['(not (ripe', '(not (ri|pe'] }, 'coarse.pddl:4'],
  [{ 'coarse.pddl': ['(ripe', '(ri|pe'] }, 'fine.pddl:9'],
  [{ 'fine.pddl': ['(at ?f ?p)', '(when (at ?|f'] }, 'fine.pddl:17'],
  [{ 'areas.pddl': ['(within', '(wit|hin'] }, 'coarse.pddl:4'],
  [{ 'alibi.json': ['ann pond', 'ann po|nd'] }, 'problem.pddl:2'],
  [{ 'alibi.json': ['"fine', '"./fi|ne'] }, 'fine.pddl:1'],
])('definition from %j', (changes, expected) => {
  const { analysis, position } = check(changes);
  expect(definition(analysis, position).map(({ file, line }) => `${file}:${line}`)).toEqual([expected]);
});

test('references tell reads from writes, in every file', () => {
  const { analysis, position } = check({ 'problem.pddl': ['(reaped', '(rea|ped'] });
  expect(references(analysis, position).map(({ place, role }) => `${place.file} ${role}`)).toEqual([
    'coarse.pddl declaration',
    'coarse.pddl write',
    'fine.pddl declaration',
    'fine.pddl write',
    'problem.pddl read',
    'alibi.json read',
    'alibi.json read',
  ]);
});

test('the outline survives a missing parenthesis', () => {
  const show = ({ name, children }: OutlineItem): string => (children.length ? `${name}[${children.map(show)}]` : name);
  const { analysis } = check({ 'fine.pddl': ['(path ?from ?to))', '(path ?from'] });
  expect(outline(analysis, { file: 'fine.pddl' }).map(show)).toEqual([
    'farm[requirements,types[farmer,crop,plot],constants[home],predicates[at,path,ripe,reaped],functions[vigour],walk,reap]',
  ]);
  expect(outline(analysis, { file: 'areas.pddl' }).map(show)).toEqual([
    'areas[objects[valley],predicates[part-of],init,within]',
  ]);
});

test('lists and runs of comments fold', () => {
  const { analysis } = check({ 'coarse.pddl': ['(define', '; One\n; Two\n(define'] });
  const found = folds(analysis, { file: 'coarse.pddl' });
  expect(found.map(({ line, endLine, isComment }) => [line, endLine, isComment])).toEqual([
    [1, 2, true],
    [3, 10, false],
    [7, 10, false],
  ]);
});

test('colours follow meaning', () => {
  const { analysis } = check();
  expect(colours(analysis, { file: 'fine.pddl', line: 15, endLine: 15 }).slice(-3)).toEqual([
    { line: 15, column: 45, length: 3, kind: 'variable', writes: false },
    { line: 15, column: 61, length: 6, kind: 'function', writes: true },
    { line: 15, column: 68, length: 2, kind: 'variable', writes: false },
  ]);
});

test('formatting keeps comments, and is refused where parentheses do not match', () => {
  const { analysis, edited } = check({ 'fine.pddl': ['(:types', '     (:types'], 'coarse.pddl': '(define (domain' });
  const outcome = formatDocument(analysis, { file: 'fine.pddl' });
  expect('edits' in outcome && edited(outcome.edits)['fine.pddl']).toMatch(/\n {2}\(:types.*One way/s);
  expect(formatDocument(analysis, { file: 'coarse.pddl' })).toHaveProperty('refusal');
});

test('every service answers wherever the typing has stopped', () => {
  const typing = fc.record({
    file: fc.constantFrom(...Object.keys(FARM)),
    at: fc.nat(900),
    cut: fc.oneof(fc.nat(30), fc.constant(1000)),
    typed: fc.constantFrom(
      '',
      '(',
      ')',
      '?',
      ' - ',
      '"',
      '(forall ',
      '(:action ',
      '(:derived ',
      ':',
      'constructor',
      '()',
      '{',
    ),
  });
  const property = fc.property(typing, ({ file, at, cut, typed }) => {
    const offset = at % FARM[file].length;
    const text = `${FARM[file].slice(0, offset)}${typed}|${FARM[file].slice(offset + cut)}`;
    const { analysis, position, files } = check({ [file]: text });
    for (const service of [complete, hover, signatureHelp, definition, outline, folds, overview])
      service(analysis, position);
    for (const diagnostic of diagnose(analysis).slice(0, 5)) quickFixes(analysis, diagnostic);
    colours(analysis, { file, line: 1, endLine: 99 });
    diffLevels(new ProjectAnalysis({ files }), { level: 1 });
    const renamed = rename(analysis, { ...position, newName: 'fresh' });
    const places = 'edits' in renamed ? renamed.edits.map(({ place }) => JSON.stringify(place)) : [];
    expect(new Set(places).size).toBe(places.length);
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
}, 60_000);
