import { expect, test } from 'vitest';
import { printCondition, printEffect } from '../../../../src-main/engine/pddl/printing/print';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { substituteCondition, substituteEffect } from '../../../../src-main/engine/pddl/substitute';
import { effectReadsOf, freeVariables, writesOf } from '../../../../src-main/engine/pddl/walk';
import { soundModel } from '../../support/pddl-text';

const [{ precondition, effect }] = soundModel(
  readDomain(
    `(define (domain d) (:predicates (p ?a ?b) (q ?a)) (:functions (f ?a) (g))
      (:action a :parameters (?x ?z)
        :precondition (and (exists (?y) (p ?x ?y)) (forall (?z) (q ?z)))
        :effect (forall (?y) (when (q ?y) (and (not (p ?x ?y)) (increase (f ?z) (g)))))))`,
    'f',
  ),
).actions;

test('substitution leaves bound variables alone and never captures', () => {
  const binding = new Map([
    ['?x', '?y'],
    ['?z', 'home'],
  ]);
  expect(printCondition(substituteCondition(precondition, binding))).toBe(
    '(and (exists (?y-2) (p ?y ?y-2)) (forall (?z) (q ?z)))',
  );
  expect(printEffect(substituteEffect(effect, binding))).toBe(
    '(forall (?y-2) (when (q ?y-2) (and (not (p ?y ?y-2)) (increase (f home) (g)))))',
  );
});

test('walks find what is free, read and written', () => {
  expect(freeVariables(precondition)).toEqual(['?x']);
  expect(effectReadsOf(effect)).toMatchObject({ facts: [{ name: 'q' }], numbers: [{ name: 'g' }] });
  expect(writesOf(effect)).toMatchObject({ adds: [], deletes: [{ name: 'p' }], numbers: [{ name: 'f' }] });
});
