import { expect, test } from 'vitest';
import { diffLevels, type LevelDifference } from '../../../../../../src-main/engine/tools/language/levels/diff';
import { check } from '../fixture';

const show = ({ change, kind, text, parts = [] }: LevelDifference): string[] => [
  `${change} ${kind} ${text}`,
  ...parts.flatMap(show),
];

function between(coarser: string, finer: string) {
  const domain = (body: string) => `(define (domain d) (:requirements :adl :fluents) (:types a b - c)
    (:predicates (p ?x ?y - c) (q ?x - c)) (:functions (f ?x - c)) ${body})`;
  const { analysis } = check({ 'coarse.pddl': domain(coarser), 'fine.pddl': domain(finer) });
  return diffLevels(analysis, { level: 1 }).flatMap(show);
}

test('the farm gains plots and walking, each row at its place', () => {
  const { analysis, textAt } = check();
  const differences = diffLevels(analysis, { level: 1 });
  expect(differences.flatMap(show)).toEqual([
    'removed type area',
    'added type plot',
    'added constant home - plot',
    'removed predicate (within ?f - farmer ?a - area)',
    'added predicate (at ?f - farmer ?p - plot)',
    'added predicate (path ?from ?to - plot)',
    'added function (vigour ?f - farmer)',
    'added action walk',
    'changed action reap',
    'added parameter ?p - plot',
    'added condition (at ?f ?p)',
  ]);
  expect(differences[0].place.file).toBe('coarse.pddl');
  expect(differences.at(-1)?.parts?.map(({ place }) => textAt(place))).toEqual(['?p', '(at ?f ?p)']);
});

test('names, order and layout make no difference', () => {
  expect(
    between(
      `(:action go :parameters (?x ?y - a) :precondition (and (p ?x ?y) (not (= ?x ?y)) (> (f ?x) (+ 1 (f ?y)))
         (forall (?z - b) (imply (q ?z) (p ?z ?x)))) :effect (and (q ?y) (when (q ?x) (and (not (q ?x)) (p ?y ?y)))))`,
      `(:action GO :parameters (?x ?y - a) :effect (and (when (q ?y) (p ?x ?x)) (when (q ?y) (not (q ?y))) (q ?x))
         :precondition (and (and (< (+ (f ?x) 1) (f ?y)) (not (exists (?w - b) (and (not (p ?w ?y)) (q ?w))))) (not (= ?x ?y)) (p ?y ?x)))`,
    ),
  ).toEqual([]);
});

test('a swapped argument, a narrowed type and a lost effect do', () => {
  expect(
    between(
      '(:action go :parameters (?x ?y - c) :precondition (and (q ?x) (p ?x ?y)) :effect (and (not (q ?x)) (q ?y) (p ?y ?y)))',
      '(:action go :parameters (?v - a ?u - c) :precondition (and (q ?u) (p ?v ?u)) :effect (and (not (q ?u)) (q ?v)))',
    ),
  ).toEqual([
    'changed action go',
    'changed parameter ?v - a',
    'removed condition (p ?x ?y)',
    'added condition (p ?v ?u)',
    'removed effect (p ?y ?y)',
  ]);
});

test('twelve shuffled parameters of one type are matched', () => {
  const action = (names: string[]) => `(:action go :parameters (${names.toSorted().join(' ')} - a)
    :precondition (and ${names
      .slice(1)
      .map((name, index) => `(p ${names[index]} ${name})`)
      .join(' ')}) :effect (q ${names[0]}))`;
  const names = (letters: string) => [...letters].map((letter) => `?${letter}`);
  expect(between(action(names('abcdefghijkl')), action(names('hcalfkbjdgie')))).toEqual([]);
});
