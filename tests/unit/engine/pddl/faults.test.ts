import { describe, expect, test } from 'vitest';
import { readCalls } from '../../../../src-main/engine/pddl/reading/read-calls';
import { readCondition } from '../../../../src-main/engine/pddl/reading/read-condition';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../src-main/engine/pddl/reading/read-problem';
import { readProjection } from '../../../../src-main/engine/pddl/reading/read-projection';
import type { Read } from '../../../../src-main/engine/pddl/syntax/read-result';
import { soundModel } from '../../support/pddl-text';

/** `«code»` stands where an error starts and `‹code›` where a warning does. Nothing else may be reported. */
function check(read: (text: string) => Read<unknown>, marked: string) {
  const text = marked.replace(/[«‹][^»›]*[»›]/g, '');
  const { diagnostics, tree } = read(text);
  const remarked = diagnostics.reduceRight((result, { line, column, severity, code }) => {
    const offset = tree.lines.offset(line, column);
    return result.slice(0, offset) + (severity === 'error' ? `«${code}»` : `‹${code}›`) + result.slice(offset);
  }, text);
  expect(remarked).toBe(marked);
}

const inDomain = (sections: string) => `(define (domain town)
  (:requirements :adl :derived-predicates :numeric-fluents)
  (:types person place - object inn - place)
  (:constants home - place)
  (:predicates (at ?p - person ?l - place) (rich ?p - person) (calm) (safe ?l - place))
  (:functions (gold ?p - person))
  ${sections})`;
const inAction = (fields: string) => inDomain(`(:action go :parameters (?p - person ?l - place) ${fields})`);
const bare = (sections: string) => `(define (domain d) ${sections})`;
const typed = (sections: string) => bare(`(:requirements :typing) ${sections}`);
const domain = (text: string) => readDomain(text, 'domain.pddl');
const town = soundModel(domain(inDomain('(:derived (safe ?l - place) (calm))')));

describe('a domain', () => {
  test.each([
    '(«undeclared-predicate»rcih ?p)',
    '(at ?p «unbound-variable»?to)',
    '(at ?p «undeclared-object»hoem)',
    '(and (exists (?q - person) (rich ?q)) (rich «unbound-variable»?q))',
    '«wrong-arity»(at ?p)',
    '(at «type-mismatch»?l «type-mismatch»?p)',
    '(rich «type-mismatch»home)',
    '(«wrong-kind»gold ?p)',
    '(> («wrong-kind»rich ?p) 1)',
    '(> («undeclared-function»silver ?p) «syntax»1,5)',
    '(forall (‹shadowed-variable›?p - person) (rich ?p))',
    '(exists (?x - «undeclared-type»persn) (rich ?x))',
    '(exists (?x) (at ?p ?x))',
    '«syntax»(not (calm) (calm))',
    '«syntax»(when (calm) (calm))',
    '«syntax»(increase (gold ?p) 1)',
    '(calm) «syntax»(rich ?p)',
    '(> ‹division-by-zero›(/ (gold ?p) 0) 1)',
    '«unsupported»(preference comfort (rich ?p))',
    '«unsupported»(at start (rich ?p))',
    '(> «unsupported»(^ (gold ?p) 2) «unsupported»(total-time))',
    '«syntax»(!= ?l home)',
    '(exists (‹glued-type›?q-person ?x-y) (calm))',
    '(exists (?old-place - place) (calm))',
    '«unsupported»(intends ?p (rich ?p))',
    '(and (rich?p)(=?l home)(>=(gold ?p)-1.5))',
  ])('precondition %s', (text) => check(domain, inAction(`:precondition ${text} :effect (calm)`)));

  test.each([
    '«syntax»(or (calm) (rich ?p))',
    '«syntax»(= (gold ?p) 1)',
    '(not «syntax»(and (calm)))',
    '«unsupported»(oneof (calm) (rich ?p))',
    '«unsupported»(probabilistic 0.5 (calm))',
    '(increase (gold ?p) (* «unsupported»#t 2))',
    '(increase ‹undeclared-function›(total-cost) 1)',
    '«total-cost-misused»(increase ‹undeclared-function›(total-cost) -1)',
    '(calm) «duplicate-section»:effect (calm)',
    '(calm) «unknown-keyword»:preconditions (calm)',
    '(calm) :agents («unbound-variable»?q)',
    '(calm) «unsupported»:observe (calm)',
  ])('effect %s', (text) => check(domain, inAction(`:effect ${text}`)));

  test.each([
    inDomain('(:action a :effect (calm)) (:action «duplicate-action»A :effect (calm))'),
    inDomain('(:action a :parameters (?p «duplicate-variable»?p) :effect (calm))'),
    inDomain('(:action a :parameters (?p «syntax»person) :effect (rich ?p))'),
    inDomain('(:action ‹no-effect›calm)'),
    inDomain('(:derived (calm) (and)) (:action a :effect (not «derived-written»(calm)))'),
    inDomain('(:derived (calm) (not «unstratified»(safe home))) (:derived (safe ?l) (calm))'),
    inDomain('(:derived (calm) (imply «unstratified»(calm) (safe home)))'),
    inDomain('(:derived (calm) (not (not (calm))))'),
    inDomain('(:derived (‹undeclared-predicate›quiet) (calm)) (:action a :precondition (quiet) :effect (calm))'),
    inDomain('«unsupported»(:durative-action a :duration (= ?duration 1) :condition (at start (calm)) :effect ())'),
    inDomain(
      '«unsupported»(:process p :effect ()) «unsupported»(:event e) «unsupported»(:constraints (always (calm)))',
    ),
    inDomain('«unsupported»(:task t :parameters ()) «unsupported»(:method m :task (t) :subtasks ())'),
    inDomain('(«unknown-keyword»:objects a)'),
    bare('(:requirements ‹unknown-requirement›:strip ‹unsupported-requirement›:durative-actions)'),
    bare('(«unknown-keyword»:predicate (p)) (:action a :effect (p))'),
    bare('(:predicates (p)) (:action a :precondition (and ‹missing-requirement›(not (p)) (not (p))) :effect (p))'),
    bare('(:predicates (p ?x ?x) (‹duplicate-predicate›p ?a ?b) («duplicate-predicate»p) («bad-name»not))'),
    bare('(:predicates (p)) (:functions (‹name-clash›p))'),
    bare(
      '(:predicates (always ?x) (assign ?x)) (:action a :parameters (?x) :precondition (always ?x) :effect (assign ?x))',
    ),
    bare('(:constants «bad-name»a, b) (:predicates (p ?x)) (:action a :effect (p a))'),
    bare(
      '(:constants constructor __proto__) (:predicates (tostring ?x)) (:action valueof :effect (tostring __proto__))',
    ),
    typed('(:types «type-cycle»a - b b - a)'),
    typed('(:types a - b a - c object) (:constants a - a ‹type-without-names›- b) (:predicates (a ?a- a ?b -b))'),
    typed('(:types a b) (:constants x - a «duplicate-object»x - b)'),
    typed(
      '(:types a) (:functions (f) - «unsupported»a) (:action a :parameters (?x) :precondition (= (f) ?x) :effect (assign (f) ?x))',
    ),
    '(in-package "PDDL") (define (domain d))',
    '(define «wrong-file»(problem p) (:init (a)))',
    '«syntax»',
    '«syntax»// a comment\n(define (domain d))',
  ])('%#', (text) => check(domain, text));
});

describe('parentheses', () => {
  test.each([
    inAction(':precondition (and (rich ?«missing-parenthesis»p (calm)) :effect (calm)'),
    inAction(':precondition (and (not (calm«missing-parenthesis») (rich ?p)) :effect (calm)'),
    inAction(':precondition (and (calm) (rich ?p«missing-parenthesis») :effect («undeclared-predicate»clam)'),
    inAction(':precondition (and (calm)«extra-parenthesis») (rich ?p)) :effect (calm)'),
    inAction(':precondition (and «missing-parenthesis»rich ?p) (calm)) :effect «extra-parenthesis»((calm)'),
    inDomain(
      '(:action a :effect (calm«missing-parenthesis»)\n (:action b :effect (calm))«extra-parenthesis»)\n (:action c :effect (calm))',
    ),
    inDomain('«missing-parenthesis»:action a :effect (calm))'),
    inAction(':precondition (and\n    (or (calm) (rich ?p«missing-parenthesis»)\n    (at ?p ?l))\n  :effect (calm)'),
    inAction(
      ':precondition (and\n    (or (calm)«extra-parenthesis»)\n      (rich ?p))\n    (at ?p ?l))\n  :effect (calm)',
    ),
    '(define (domain d) (:predicates (p)«missing-parenthesis»)',
    '(define (domain d))«extra-parenthesis»)',
  ])('%#', (text) => check(domain, text));

  test('a missing one leaves the other actions whole', () => {
    const sections = (first: string) => inDomain(`(:action a :effect ${first}) (:action b :effect (not (calm)))`);
    expect(domain(sections('(and (calm)')).model).toEqual(domain(sections('(and (calm))')).model);
  });

  test('endless nesting is an error, not a crash', () => {
    for (const closing of ['', ')'.repeat(50_000)]) {
      const { diagnostics } = domain(inAction(`:effect ${'(and '.repeat(50_000)}${closing}`));
      expect(diagnostics.map(({ code }) => code)).toContain('too-deep');
    }
  });
});

describe('a problem', () => {
  const problem = (text: string) => readProblem(text, 'problem.pddl', town);
  const inProblem = (init: string, rest = '(:goal (calm))') =>
    `(define (problem p) (:domain town) (:objects ann - person) (:init ${init}) ${rest})`;
  test.each([
    inProblem('(calm) ‹duplicate-fact›(CALM) (not (rich ann))'),
    inProblem('(calm) «contradictory-fact»(not (calm))'),
    inProblem('(= (gold ann) 1) «contradictory-fact»(= (gold ann) 2)'),
    inProblem('«derived-written»(safe home)'),
    inProblem('(rich «undeclared-object»bob) (rich «type-mismatch»home) (rich «unbound-variable»?p)'),
    inProblem('«unsupported»(at 10 (calm)) (= (gold ann) «unsupported»home) «unsupported»(oneof (calm))'),
    inProblem('', '«syntax»(:goal (calm) (rich ann))'),
    inProblem('', '(:goal (calm)) («duplicate-section»:goal (calm))'),
    inProblem('', '(:goal ()) (:metric minimize (+ (total-time) «unsupported»(is-violated p)))'),
    inProblem('', '(:goal (and)) «unsupported»(:htn :parameters () :subtasks ())'),
    '(define (problem p) (:domain ‹domain-mismatch›city) (:objects ‹duplicate-object›home - place) (:goal (calm)))',
    '(define ‹missing-section›(problem p) (:domain town))',
    '(define «wrong-file»(domain d))',
  ])('%#', (text) => check(problem, text));
});

test.each(['(rich ?p)', '(rich «unbound-variable»?q)', '(calm) «syntax»(calm)', '«syntax»calm'])(
  'the condition %s',
  (text) =>
    check((condition) => readCondition(condition, 'never', town, [], [{ name: '?p', types: ['person'] }]), text),
);

test.each([
  '0: (go a b) [1.0]\n0.001: (GO b a) [D:1.00; C:1.00]\n; cost = 2',
  '«syntax»go a b\n(go «bad-name»?x)',
  '(go «missing-parenthesis»a\n(go b)',
])('the plan %j', (text) => check((plan) => readCalls(plan, 'plan'), text));

describe('a projection', () => {
  const coarser = soundModel(
    domain(`(define (domain land) (:requirements :typing) (:types person region)
      (:predicates (in ?p - person ?r - region) (rich ?p - person) (wild ?r - region))
      (:functions (wealth ?r - region) (size ?r - region)))`),
  );
  const projection = (text: string) =>
    readProjection(text, 'p.pddl', town, coarser, [{ name: 'ann', types: ['person'] }]);
  test.each([
    `(:init (part-of home north) (wild north) (= (size north) 3))
     (:derived (in ?p - person ?r - region) (exists (?l - place) (and (at ?p ?l) (part-of ?l ?r) (wild ?r))))
     (:derived (wealth ?r - region) (sum (?p - person) (in ?p ?r) (* (size ?r) (gold ?p))))`,
    '(:derived («finer-name»rich ?p) (calm)) (:init «finer-name»(calm))',
    '(:derived («undeclared-predicate»tame ?r) (calm))',
    '(:derived («wrong-kind»wealth ?r) (calm))',
    '(:derived (wild ?r) «not-projected»(in ann ?r))',
    '(:derived (wild ?r) (not «unstratified»(wild ?r)))',
    '(:derived (size ?r) (sum () (and) «not-projected»(size ?r)))',
  ])('%#', (sections) =>
    check(
      projection,
      `(define (projection p) (:objects north - region) (:predicates (part-of ?l - place ?r - region)) ${sections})`,
    ),
  );
});

test('faults carry what a quick fix needs', () => {
  const dataOf = (text: string) => domain(text).diagnostics[0].data;
  expect(dataOf(inAction(':effect (rcih ?p)'))).toMatchObject({ name: 'rcih', suggestion: 'rich' });
  expect(dataOf(inAction(':effect (owns ?p home)'))?.parameters).toEqual([
    { name: '?p', types: ['person'] },
    { name: '?place', types: ['place'] },
  ]);
  expect(dataOf(bare('(:types a)'))).toEqual({ requirement: ':typing' });
  expect(dataOf('(define (domain d)')).toEqual({ insert: { text: ')', offset: 18 } });
});
