import { describe, expect, test } from 'vitest';
import { complete } from '../../../../../src-main/engine/tools/language/help/completion';
import { signatureHelp } from '../../../../../src-main/engine/tools/language/help/signature-help';
import { type Changes, check } from './fixture';

function offered(changes: Changes) {
  const { analysis, position } = check(changes);
  return complete(analysis, position)?.items ?? [];
}
const labels = (changes: Changes) =>
  offered(changes)
    .map(({ label }) => label)
    .join(' ');
const inserted = (changes: Changes, label: string) => offered(changes).find((item) => item.label === label)?.insert;
const inWalk = (text: string): Changes => ({ 'fine.pddl': ['(path ?from ?to))', text] });
const inSettings = (from: string, to: string): Changes => ({ 'alibi.json': [from, to] });

test.each<[Changes, string]>([
  [inWalk('(at ?f |))'), '?from ?to home'],
  [inWalk('(at |'), '?f'],
  [inWalk('(at ?f ?| (path ?from ?to))'), '?from ?to home'],
  [inWalk('(at ?f ?to |))'), ''],
  [inWalk('(exists (?c - crop) (ripe |)))'), '?c'],
  [inWalk('(exists (?c - |'), 'farmer crop plot object'],
  [inWalk('(|))'), 'at path ripe reaped and not or imply exists forall < <= = >= >'],
  [inWalk('(> (|) 1))'), 'vigour'],
  [inWalk(') ; (at |\n'), ''],
  [{ 'fine.pddl': ['(at ?f ?to)', '(not (|'] }, 'at path ripe reaped'],
  [
    { 'fine.pddl': ['(at ?f ?to)', '(|)'] },
    'at path ripe reaped and not when forall assign increase decrease scale-up scale-down',
  ],
  [{ 'fine.pddl': ['(:action walk', '(:|)\n  (:action walk'] }, ':derived :axiom :action'],
  [
    { 'fine.pddl': ['(:action walk', '(:action rest :parameters () :|)\n  (:action walk'] },
    ':agent :agents :precondition :effect',
  ],
  [{ 'problem.pddl': ['(ripe wheat)', '(path home |'] }, 'pond home'],
  [{ 'problem.pddl': ['(:domain farm)', '(:domain |)'] }, 'farm'],
  [{ 'areas.pddl': ['(part-of ?p ?a)', '(part-of ?p |)'] }, '?a valley'],
  [{ 'day.script': '(|' }, 'walk reap'],
  [{ 'day.script': '(reap ann |' }, 'wheat'],
  [{ 'day.script': 'set (ripe |' }, 'wheat'],
  [{ 'new.pddl': '|' }, 'define domain define problem define projection'],
])('%j', (changes, expected) => expect(labels(changes)).toBe(expected));

test('a predicate comes with the variables that fit, unless it has arguments already', () => {
  expect(inserted(inWalk('(pa|))'), 'path')).toBe(`path \${1:?from} \${2:?to}`);
  expect(inserted(inWalk('pa|)'), 'path')).toMatch(/^\(?path /);
  expect(inserted(inWalk('(at ?f ?to) |)'), 'path')).toBe(`(path \${1:?from} \${2:?to})`);
  expect(inserted(inWalk('(pa| ?to ?from))'), 'path')).toBe('path');
});

test('of many objects, only those that hold the typed text are sent', () => {
  const crops = Array.from({ length: 1000 }, (_, index) => `crop${index}`).join(' ');
  const text = `(define (problem p) (:domain farm) (:objects ${crops} - crop) (:goal (ripe crop99|)))`;
  expect(offered({ 'problem.pddl': text })).toHaveLength(11);
});

describe('alibi.json', () => {
  test.each<[Changes, string]>([
    [inSettings('["farmer"]', '["farmer", "|"]'), 'crop plot area object ripe reaped'],
    [inSettings('"macros"', '"durations": { "|": 1 }, "macros"'), 'walk reap'],
    [inSettings('"macros"', '"weights": { "reap": [{ "when": "(ripe |)" }] }, "macros"'), '?c wheat'],
    [inSettings('["reap"]', '[|]'), 'walk reap'],
    [inSettings('"vigour": 1', '"|'), 'vigour'],
    [
      inSettings('"person"', '"per|"'),
      'pad tile rover truck drone robot person box sphere cylinder cone crystal beacon coins loaf sack barrel logs key',
    ],
    [inSettings('"shape": "person"', '"shape": "box", |'), 'model scale turn animations color size hidden'],
    [inSettings('"problem.pddl"', '"|"'), 'areas.pddl coarse.pddl day.script fine.pddl problem.pddl'],
    [inSettings('(at ann pond)', '(at ann |'), 'pond home'],
    [inSettings('(reap ?f ?c home)', '(|)'), 'reap walk'],
    [inSettings('(reap ?f ?c home)', '(walk |)'), '?f ann'],
    [inSettings('(at ?self', '(at |'), '?self ann'],
    [inSettings('"agents"', '"witnesses": { "when": "(at |" }, "agents"'), '?witness ?actor ann'],
    [inSettings('(> (time-of-day)', '(> (|)'), 'clock time-of-day vigour'],
    [inSettings('(reaped ?c)', '(reaped |)'), '?c wheat'],
    [inSettings('?f reaps ?c', '?f reaps ?|'), '?f ?c ?p'],
    [inSettings('"agents"', '// "|\n"agents"'), ''],
  ])('%j', (changes, expected) => expect(labels(changes)).toBe(expected));

  test('a key comes with its value, and a comma where one follows', () => {
    expect(inserted(inSettings('"agents"', '"|"\n"agents"'), 'seed')).toBe(`"seed": \${1:1},`);
    expect(inserted(inSettings('"agents"', '"se|"'), 'seed')).toBe('"seed"');
  });
});

test.each<[Changes, string | undefined]>([
  [inWalk('(at ?f |'), '(at ?f - farmer [?p - plot])'],
  [inWalk('(at ?|f ?to))'), '(at [?f - farmer] ?p - plot)'],
  [inWalk('(a|t ?f ?to))'), undefined],
  [{ 'day.script': '(reap ann wheat |)' }, '(reap ?f - farmer ?c - crop [?p - plot])'],
  [inSettings('(at ann pond)', '(ripe |)'), '(ripe [?c - crop])'],
])('signature help in %j', (changes, expected) => {
  const { analysis, position } = check(changes);
  const help = signatureHelp(analysis, position);
  const { label = '', parameters = [] } = help?.signatures[help.activeSignature] ?? {};
  const [start, end] = parameters[help?.activeParameter ?? 0] ?? [];
  expect(help && `${label.slice(0, start)}[${label.slice(start, end)}]${label.slice(end)}`).toBe(expected);
});

test.each<[Changes, string]>([
  [{ 'fine.pddl': ['(:action walk', '(|\n  (:action walk'] }, ':action'],
  [{ 'fine.pddl': ['(:action walk', '(:ac|\n  (:action walk'] }, ':action'],
  [inWalk('(| (path ?from ?to))'), 'at'],
  [inWalk('(|(path ?from ?to))'), 'not'],
  [{ 'problem.pddl': ['(ripe wheat)', '(|\n(ripe wheat)'] }, 'at'],
])('a parenthesis that is typed and not yet closed is not doubled: %j', (changes, label) =>
  expect(inserted(changes, label)?.split(' ')[0]).toBe(label),
);
