import { describe, expect, test } from 'vitest';
import { modelFromJson, modelToJson } from '../../../../src-main/engine/pddl/json/json';
import { formatPddl } from '../../../../src-main/engine/pddl/printing/format';
import { printDomain, printProblem, printProjection } from '../../../../src-main/engine/pddl/printing/print';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../src-main/engine/pddl/reading/read-problem';
import { readProjection } from '../../../../src-main/engine/pddl/reading/read-projection';
import { parse } from '../../../../src-main/engine/pddl/syntax/parse';
import { Dice } from '../../support/dice';
import { competitionTasks, fixtureCases, IPC, soundModel, taskOf, textOf } from '../../support/pddl-text';
import { randomTask } from '../../support/random-task';

const formatted = (text: string) => formatPddl(text, 'f').text as string;
const commentsOf = (text: string) =>
  parse(text, 'f').comments.map(({ start, end }) => text.slice(start, end).trimEnd());

function expectFaithfulFormat(text: string) {
  const once = formatted(text);
  expect(commentsOf(once)).toEqual(commentsOf(text));
  expect(once.replace(/\s/g, '') === text.replace(/\s/g, '')).toBe(true);
  expect(formatted(once)).toBe(once);
  return once;
}

const SPECIAL = taskOf(
  `(define (domain d) (:requirements :adl :multi-agent :fluents) (:types a - b a - c) (:constants x - object y - a z)
    (:predicates (:private ?v - (either a b) (p ?v ?w - a))) (:functions (f))
    (:action one :agent ?v :parameters (?w - a) :effect (assign (f) (- 1e-9)))
    (:action two :parameters (?v ?w) :agents (?w) :effect (scale-up (f) 1.5e30)))`,
  '(define (problem p) (:domain d) (:init (= (f) -2.5e-8)) (:goal (and)) (:metric maximize (- (f) (total-time))))',
);
const TASKS = [
  SPECIAL,
  ...Array.from({ length: 100 }, (_, seed) => randomTask(seed)),
  ...fixtureCases().flatMap(({ domainText, problemText, expected }) =>
    expected.error ? [] : taskOf(domainText, problemText),
  ),
];

describe('the printer', () => {
  test('writes text that reads back to the same model', () => {
    for (const task of TASKS) expect(taskOf(printDomain(task.domain), printProblem(task.problem))).toEqual(task);
  });

  test('writes numbers without exponents', () => {
    expect(printProblem(SPECIAL.problem)).toContain('(= (f) -0.000000025)');
  });

  test('writes projections that read back', () => {
    const coarser = soundModel(readDomain('(define (domain c) (:predicates (q ?x)) (:functions (g) (h)))', 'f'));
    const read = (text: string) => soundModel(readProjection(text, 'f', SPECIAL.domain, coarser, []));
    const projection = read(`(define (projection p) (:objects n - b) (:predicates (r ?x)) (:init (r n) (= (h) 2))
      (:derived (q ?x) (r ?x)) (:derived (g) (sum (?x - b) (q ?x) (f))))`);
    expect(projection).toMatchObject({ rules: [{ name: 'q' }], sums: [{ name: 'g' }], values: [{ value: 2 }] });
    expect(read(printProjection(projection))).toEqual(projection);
  });
});

describe('JSON', () => {
  test('reads back to the same model', () => {
    for (const task of TASKS.slice(0, 40))
      expect(modelFromJson(modelToJson(task), 'f')).toEqual({ model: task, diagnostics: [] });
  });

  test.each([
    ['"format": 1', '"format": 2', 'format: expected 1'],
    ['"name": "one"', '"name": "one) (two"', 'domain.actions[0].name: not a PDDL name'],
    ['"assignment": "scale-up"', '"assignment": "double"', 'domain.actions[1].effect.assignment: '],
    ['"name": "two"', '"name": "one"', 'domain.actions[1]: there is already an action "one"'],
    ['"domain": {', '"domain" {', 'not valid JSON: colon expected'],
  ])('refuses %s as %s, near its place', (good, bad, message) => {
    const text = modelToJson(SPECIAL);
    const { model, diagnostics } = modelFromJson(text.replace(good, bad), 'f');
    expect(model).toBeUndefined();
    expect(diagnostics[0].message).toContain(message);
    expect(text.slice(0, text.indexOf(good)).split('\n').length - diagnostics[0].line).toBeOneOf([0, 1]);
  });

  test('refuses endless nesting', () => {
    const goal = `${'{"kind":"not","condition":'.repeat(20_000)}{"kind":"and","parts":[]}${'}'.repeat(20_000)}`;
    const text = JSON.stringify({ format: 1, ...SPECIAL }).replace(/"goal":.*?\}/, `"goal":${goal}`);
    expect(modelFromJson(text, 'f').diagnostics).toMatchObject([{ code: 'too-deep' }]);
  });
});

describe('the formatter', () => {
  test('lays out sections, and keeps case, comments and single blank lines', () => {
    const text = `; Top\n\n\n(DEFINE(domain Inn)(:predicates(Lit?r) ; why\n\n\n(dark ?r))
      ; about light
      (:action light :parameters(?r):effect(and(Lit ?r) ; last
      )))`;
    expect(formatted(text)).toBe(`; Top

(DEFINE (domain Inn)
  (:predicates
    (Lit ?r) ; why

    (dark ?r))

  ; about light
  (:action light
    :parameters (?r)
    :effect (and
      (Lit ?r) ; last
    )))
`);
  });

  test('refuses text with syntax errors', () => {
    expect(formatPddl('(define (domain d)', 'f')).toMatchObject({ text: undefined, diagnostics: [{ line: 1 }] });
  });

  test('is faithful and idempotent wherever comments and breaks stand', () => {
    for (const [seed, task] of TASKS.entries()) {
      const dice = new Dice(seed);
      const noise = () =>
        dice.chance(90) ? '' : dice.pick([' ; (a\n', '\n;; b\r\n', '\n\n', '\t', '\n\n; c\n\n', ';\r']);
      const text = printDomain(task.domain).replace(/[() ]/g, (mark) => noise() + mark + noise());
      expect(readDomain(expectFaithfulFormat(text), 'f').model).toEqual(task.domain);
    }
  });

  const tasks = competitionTasks();
  test.skipIf(tasks.length === 0)('changes no model and loses no comment in ../shared/ipc (skipped without it)', () => {
    for (const path of new Set(tasks.map((task) => task.domain))) {
      const domain = soundModel(readDomain(textOf(IPC, path), path));
      const again = readDomain(expectFaithfulFormat(textOf(IPC, path)), path).model;
      expect(JSON.stringify(again) === JSON.stringify(domain), path).toBe(true);
      for (const { problem } of tasks.filter((task) => task.domain === path)) {
        const read = (text: string) => JSON.stringify(soundModel(readProblem(text, problem, domain)));
        expect(read(expectFaithfulFormat(textOf(IPC, problem))) === read(textOf(IPC, problem)), problem).toBe(true);
      }
    }
  });
});
