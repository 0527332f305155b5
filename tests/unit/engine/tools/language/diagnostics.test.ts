import { describe, expect, test } from 'vitest';
import { LimitError, UNWATCHED } from '../../../../../src-main/engine/base/job';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import { ReadCache } from '../../../../../src-main/engine/tools/language/analysis/read-cache';
import { diagnose } from '../../../../../src-main/engine/tools/language/checks/diagnostics';
import { diagnoseByGrounding } from '../../../../../src-main/engine/tools/language/checks/reachability';
import { listTree } from '../../../../../src-main/files/folder-tree';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { type Changes, check, FARM } from './fixture';

function found(changes: Changes) {
  const { analysis, textAt } = check(changes);
  return diagnose(analysis).map((it) => `${it.file} ${it.code} ${textAt(it)}`);
}

function grounded(changes: Changes) {
  const { analysis, textAt } = check(changes);
  return diagnoseByGrounding(analysis, UNWATCHED).map((it) => `${textAt(it)}: ${it.message}`);
}

test('a sound project has none', () => {
  expect([...found({}), ...grounded({})]).toEqual([]);
});

test('the shipped examples have no warnings', () => {
  const projects = listTree('resources', 3).filter(({ path }) => path.endsWith('alibi.json'));
  expect(projects.length).toBeGreaterThan(1);
  for (const { path } of projects) {
    const analysis = new ProjectAnalysis(readProjectSource(`resources/${path}`).source);
    const all = [...diagnose(analysis), ...diagnoseByGrounding(analysis, UNWATCHED)];
    expect(
      all.filter(({ severity }) => severity !== 'hint'),
      path,
    ).toEqual([]);
  }
});

test('the problem is checked while its domain and alibi.json have errors', () => {
  expect(
    found({
      'alibi.json': ['"format": 1,', '"format": 1'],
      'fine.pddl': ['(path ?from ?to))', '(path ?from ?to) (pth ?from ?to))'],
      'problem.pddl': ['(ripe wheat)', '(ripe ann)'],
    }),
  ).toEqual(['alibi.json json-syntax "kind"', 'fine.pddl undeclared-predicate pth', 'problem.pddl type-mismatch ann']);
});

test('files that the project does not name are checked, a problem with its own domain', () => {
  expect(
    found({
      'other.pddl': '(define (domain other) (:predicates (p)) (:action a :effect (and (p) (q))))',
      'other-task.pddl': '(define (problem t) (:domain other) (:init (at)) (:goal (p)))',
      'spring.pddl': '(define (problem t) (:domain farm) (:goal (ripe rye)))',
      'lost.pddl': '(define (problem t) (:domain nowhere) (:goal (ripe rye))',
    }).sort(),
  ).toEqual([
    'lost.pddl missing-parenthesis )',
    'other-task.pddl undeclared-predicate at',
    'other.pddl undeclared-predicate q',
    'spring.pddl undeclared-object rye',
  ]);
});

test('a flood of errors is cut short', () => {
  const facts = '(rotten wheat) '.repeat(700);
  const all = diagnose(check({ 'problem.pddl': ['(ripe wheat)', facts] }).analysis);
  expect(all).toHaveLength(501);
  expect(all.at(-1)?.message).toBe('200 more problems in this file are not shown');
});

test('editing an action does not read the problem again, but editing a declaration does', () => {
  const cache = new ReadCache();
  const problem = (from: string, to: string) => {
    const files = { ...FARM, 'fine.pddl': FARM['fine.pddl'].replace(from, to) };
    const analysis = new ProjectAnalysis({ files }, cache);
    diagnose(analysis);
    return analysis.documentOf('problem.pddl')?.read;
  };
  const first = problem('', '');
  expect(problem('(vigour ?f) 1', '(vigour ?f) 2')).toBe(first);
  expect(problem('(ripe ?c - crop)', '(ripe ?c - plot)')?.diagnostics).toMatchObject([{ code: 'type-mismatch' }]);
});

describe('unused', () => {
  test.each<[Changes, string[]]>([
    [{ 'fine.pddl': ['(ripe ?c - crop)', '(ripe ?c - crop) (dry)'] }, ['fine.pddl unused-predicate dry']],
    [{ 'fine.pddl': ['(:functions', '(:functions (rain)'] }, ['fine.pddl unused-function rain']],
    [{ 'fine.pddl': ['(:types', '(:types hen - bird'] }, ['fine.pddl unused-type hen']],
    [{ 'problem.pddl': ['wheat -', 'wheat rye -'] }, ['problem.pddl unused-object rye']],
    [{ 'fine.pddl': ['?to - plot)\n    :pre', '?to ?via - plot)\n    :pre'] }, ['fine.pddl unused-parameter ?via']],
    // Used only at the other level, or only by a setting.
    [{ 'coarse.pddl': ['?c - crop)\n', '?c - crop ?p - area)\n'] }, []],
    [{ 'problem.pddl': ['ann -', 'ann bob -'], 'alibi.json': ['["ann"]', '["bob"]'] }, []],
  ])('%j', (changes, expected) => expect(found(changes)).toEqual(expected));

  test('a name inside a half-typed formula is still used', () => {
    const all = found({
      'fine.pddl': ['(ripe ?c - crop)', '(ripe ?c - crop) (dry)'],
      'problem.pddl': ['(reaped wheat)', '(not (dry) (dry))'],
    });
    expect(all).toEqual(['problem.pddl syntax (not']);
  });
});

describe('by grounding', () => {
  test('an action that cannot run, with the fact that it lacks', () => {
    expect(grounded({ 'problem.pddl': ['(path home pond)', ''] })).toEqual([
      'walk: "walk" can never run at level 2: (path ?from ?to) is never true',
      'path: "path" is never true at level 2: it is not in :init, and no action adds it',
    ]);
  });

  test('a goal out of reach is told once', () => {
    expect(grounded({ 'problem.pddl': ['(reaped wheat)', '(and (reaped wheat) (path pond home))'] })).toEqual([
      '(path pond home): the goal is out of reach at level 2: (path pond home) can never hold',
    ]);
  });

  test('a grounding that passes its limit is reported at its action', () => {
    const objects = Array.from({ length: 40 }, (_, index) => `o${index}`).join(' ');
    const files = {
      d: '(define (domain d) (:predicates (p)) (:action small :effect (p)) (:action huge :parameters (?a ?b ?c ?d) :effect (p)))',
      p: `(define (problem p) (:domain d) (:objects ${objects}) (:goal (p)))`,
    };
    const { analysis, textAt } = check({}, files, { domain: 'd', problem: 'p' });
    expect(diagnoseByGrounding(analysis, UNWATCHED).map((it) => `${it.code} ${textAt(it)}`)).toEqual([
      'too-large huge',
    ]);
    expect(() => diagnoseByGrounding(analysis, { ...UNWATCHED, shouldStop: () => true })).toThrow(LimitError);
  }, 30_000);
});
