import { expect, test } from 'vitest';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../src-main/engine/pddl/reading/read-problem';
import { leastCost } from '../../support/brute-force';
import { fixtureCases, soundModel, taskOf } from '../../support/pddl-text';

test.each(fixtureCases())('the case $name', ({ domainText, problemText, expected }) => {
  if (expected.error) {
    const domain = readDomain(domainText, 'domain.pddl');
    const errors = [...domain.diagnostics, ...readProblem(problemText, 'problem.pddl', domain.model).diagnostics];
    expect(errors).toMatchObject([
      { file: expected.file, line: expected.line, message: expect.stringContaining(expected.error) },
    ]);
  } else {
    const { domain, problem } = taskOf(domainText, problemText);
    expect(leastCost(domain, problem)).toBe(expected.solvable ? expected.optimalCost : Infinity);
  }
});

const CAFE = `(define (domain café) ; a (comment
  (:requirements :typing)
  (:types crêpe)
  (:predicates (prête ?c - crêpe))
  (:action cook :parameters (?c - crêpe)
    :effect (prête ?c)))`;

test.each([
  ['CRLF', CAFE.replaceAll('\n', '\r\n')],
  ['CR', CAFE.replaceAll('\n', '\r')],
  ['upper case', CAFE.toUpperCase()],
  ['decomposed accents', CAFE.normalize('NFD')],
  ['wide spaces', CAFE.replaceAll('  ', '\u3000\u202f').replaceAll(' ', '\u00a0')],
  ['invisible characters', `\ufeff${CAFE.replaceAll('ê', '\u200bê\u00ad').replaceAll('(', '\u200b(\ufeff')}\u001a`],
  ['typographic dashes', CAFE.replaceAll(' - ', ' – ')],
])('%s read like the clean file, on the same lines', (_, text) => {
  const read = readDomain(text, 'f');
  expect(read.diagnostics).toEqual([]);
  expect(read.model).toEqual(readDomain(CAFE, 'f').model);
  expect(read.locate(read.model.actions[0].effect)?.line).toBe(6);
});

test('every node of the model has a place', () => {
  for (const { domainText } of fixtureCases()) {
    const read = readDomain(domainText, 'f');
    const visit = (node: unknown) => {
      if (typeof node !== 'object' || node === null) return;
      if (!Array.isArray(node)) expect(read.locate(node), JSON.stringify(node)).toBeDefined();
      Object.values(node).forEach(visit);
    };
    visit(read.model);
  }
});

test('occurrences link each variable to its own binder', () => {
  const text =
    '(define (domain d) (:predicates (p ?x)) (:action a :parameters (?x) :effect (and (forall (?x) (p ?x)) (p ?x))))';
  const occurrences = readDomain(text, 'f').occurrences();
  const variables = occurrences.filter(({ kind }) => kind === 'variable');
  expect(variables.map(({ binder }) => variables.findIndex(({ start }) => start === binder?.start))).toEqual([
    0, 1, 2, 2, 1,
  ]);
  expect(occurrences.filter(({ kind }) => kind === 'predicate').map(({ role }) => role)).toEqual([
    'declaration',
    'use',
    'use',
  ]);
});

test('MA-PDDL agents come first, and private names are declared', () => {
  const { domain, problem } = taskOf(
    `(define (domain d) (:requirements :typing :multi-agent :unfactored-privacy) (:types van dock)
      (:predicates (open ?d - dock) (:private ?v - van (knows ?v - van ?d - dock)))
      (:action see :agent ?v - van :parameters (?d - dock) :effect (knows ?v ?d))
      (:action meet :parameters (?d - dock ?a ?b - van) :agents (?b ?a) :effect (open ?d)))`,
    `(define (problem p) (:domain d) (:objects d1 - dock (:private v1 v1 - van d2 - dock) (:private v2 - van))
      (:goal (knows v1 d2)))`,
  );
  expect(domain.actions.map(({ parameters, agents }) => [parameters[0].name, agents])).toEqual([
    ['?v', ['?v']],
    ['?d', ['?b', '?a']],
  ]);
  expect(domain.predicates[1].privateTo).toEqual({ name: '?v', types: ['van'] });
  expect(problem.objects.map(({ name }) => name)).toEqual(['d1', 'v1', 'd2', 'v2']);
});

test('a domain and its problem may share a file', () => {
  const text = `${CAFE}\n(define (problem p) (:domain café) (:objects c - crêpe) (:goal (prête c)))`;
  expect(soundModel(readProblem(text, 'f', soundModel(readDomain(text, 'f')))).objects).toHaveLength(1);
});
