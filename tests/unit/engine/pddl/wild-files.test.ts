import { expect, test } from 'vitest';
import { decimalResult, decimalSum } from '../../../../src-main/engine/pddl/decimal';
import { callText } from '../../../../src-main/engine/pddl/model';
import { readPlan } from '../../../../src-main/engine/pddl/reading/read-plan';
import { readProblem } from '../../../../src-main/engine/pddl/reading/read-problem';
import { solve } from '../../../../src-main/engine/search/solve';
import { validatePlan } from '../../../../src-main/engine/search/validate-plan';
import { soundModel, taskOf } from '../../support/pddl-text';

const problemText = (body: string) => `(define (problem p) (:domain d) ${body})`;
const task = (domain: string, problem: string) => taskOf(`(define (domain d) ${domain})`, problemText(problem));

const MARK = '(:predicates (p ?x - t)) (:action a :parameters (?x - t) :effect (p ?x))';
const BURN = `(:functions (fuel) (n))
  (:action a :precondition (>= (fuel) 0.1) :effect (and (increase (n) 1) (decrease (fuel) 0.1)))`;

test.each([
  ['a glued keyword', '(:requirements:strips:typing) (:predicates (p)) (:action a:effect(p))', '(:goal (p))', 1],
  ['a dash on a subtype', `(:types u v- t) ${MARK}`, '(:objects o - v) (:goal (p o))', 1],
  ['a type that ends in a dash', '(:types ion- atom) (:constants cl - ion-)', '(:goal (and))', 0],
  [
    'a dash on the agent',
    '(:types agent) (:predicates (p)) (:action a :agent ?a- agent :effect (p))',
    '(:objects o - agent) (:goal (p))',
    1,
  ],
  ['a constant repeated bare', `(:types t) (:constants k - t) ${MARK}`, '(:objects k) (:goal (p k))', 1],
  ['a constant repeated wider', `(:types t - u) (:constants k - t) ${MARK}`, '(:objects k - u) (:goal (p k))', 1],
  ['empty constraints', '(:constraints)', '(:goal (and)) (:constraints (and))', 0],
  ['the last tenth of the fuel', BURN, '(:init (= (fuel) 0.3) (= (n) 0)) (:goal (= (n) 3))', 3],
  ['a metric that ends at 0', BURN, '(:init (= (fuel) 0.3) (= (n) 0)) (:goal (= (n) 3)) (:metric maximize (fuel))', 0],
  ['a product of decimals', '(:functions (f))', '(:init (= (f) 1.1)) (:goal (= (* (f) (f)) (/ 0.121 0.1)))', 0],
])('%s', (_, domainBody, problemBody, cost) => {
  const { domain, problem } = task(domainBody, problemBody);
  const solution = solve(domain, problem, { optimal: true });
  expect(solution).toMatchObject({ status: 'solved', cost });
  if (solution.status === 'solved')
    expect(validatePlan(domain, problem, solution.plan)).toMatchObject({ valid: true, cost });
});

test('decimals add and multiply as whole numbers of their last place do', () => {
  let [value, thousandths] = [0, 0];
  for (let step = 1; step <= 5000; step++) {
    const change = ((step * 7919) % 200_001) - 70_000;
    value = decimalSum(value, change / 1000);
    thousandths += change;
    expect(value).toBe(thousandths / 1000);
    expect(decimalResult((step / 100) * (change / 1000))).toBe((step * change) / 100_000);
  }
  expect(thousandths).toBeGreaterThan(1e8);
});

test('other numbers keep every digit', () => {
  for (const value of [1 / 3, 1e-20, 1e-10, 1e12 + 0.5, Number.NaN, Number.POSITIVE_INFINITY]) {
    expect(decimalResult(value)).toBe(value);
    expect(decimalSum(value, 0)).toBe(value);
  }
});

test.each([
  ['(:objects o - t) (:goal (and))', ['"f"']],
  ['(:goal (> (time-of-day) 8))', []],
  ['(:objects o k - t) (:init (= (f o) 0)) (:goal (> (f k) (set)))', ['(f k)']],
  ['(:goal (and)) (:metric minimize (+ (total-time) (idle)))', ['(idle)']],
])('numbers that never get a value in %s', (body, named) => {
  const { domain } = task(
    `(:types t) (:functions (f ?x - t) (set) (idle) (time-of-day))
     (:action a :parameters (?x - t) :effect (and (increase (f ?x) (set)) (assign (set) 1)))`,
    '(:goal (and))',
  );
  const warnings = readProblem(problemText(body), 'p', domain).diagnostics.filter(({ code }) => code === 'no-value');
  expect(warnings.map(({ message }) => message)).toEqual(named.map((name) => expect.stringContaining(name)));
});

test.each([
  'step    0: MOVE A B\n        1: REST\n',
  '0.001: (MOVE A B) [D:1.00; C:0.10]\n1.002: (REST)[1]',
  '1 : (rest)\n.5 :(move a b)',
  '2.:REST\n1e-3 :MOVE A B',
  '1: (rest) 0: (move a b)',
  '1:\n(rest)\n0:\n(move a b)',
  '(define (plan p) (:problem q) (:steps (move a b) (non-executed (move b a)) (rest)))',
  '10: (rest)\n9: (move a b)',
  '0:(move a b)\n0:(rest)',
  '5: (move a b)\n(rest )\n; cost = 2 (unit cost)',
  'step 0:\n(move a\n b) (rest)',
])('the plan %j', (text) => expect(soundModel(readPlan(text, 'plan')).map(callText)).toEqual(['(move a b)', '(rest)']));

test('a plan without numbers needs its parentheses', () => {
  expect(readPlan('(rest)\nmove a b', 'plan').diagnostics).toMatchObject([{ severity: 'error', line: 2, column: 1 }]);
});
