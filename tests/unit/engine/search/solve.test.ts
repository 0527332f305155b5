import { expect, test } from 'vitest';
import { callText } from '../../../../src-main/engine/pddl/model';
import { type SolveOptions, solve } from '../../../../src-main/engine/search/solve';
import { validatePlan } from '../../../../src-main/engine/search/validate-plan';
import { leastCost } from '../../support/brute-force';
import { fixtureCases, taskOf } from '../../support/pddl-text';
import { randomTask } from '../../support/random-task';

const names = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => prefix + index);

function solved(domainBody: string, problemBody: string, options?: SolveOptions) {
  const { domain, problem } = taskOf(
    `(define (domain d) ${domainBody})`,
    `(define (problem p) (:domain d) ${problemBody})`,
  );
  const solution = solve(domain, problem, options);
  if (solution.status === 'solved') {
    expect(validatePlan(domain, problem, solution.plan)).toMatchObject({ valid: true, cost: solution.cost });
  }
  return solution;
}

test.each(fixtureCases().filter(({ expected }) => expected.solvable))(
  '$name',
  ({ domainText, problemText, expected }) => {
    const { domain, problem } = taskOf(domainText, problemText);
    expect(solve(domain, problem, { optimal: true })).toMatchObject({ status: 'solved', cost: expected.optimalCost });
  },
);

test('pruning and shortening keep plans valid and optimal ones cheapest, on random tasks', () => {
  let checked = 0;
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 120); seed++) {
    const { domain, problem } = randomTask(seed);
    const least = leastCost(domain, problem, 40);
    for (const optimal of least === undefined ? [] : [false, true]) {
      const solution = solve(domain, problem, { optimal, maxStates: 2000 });
      if (solution.status === 'unsupported' || solution.status === 'limit') continue;
      expect(solution.status, `seed ${seed}`).toBe(least === Infinity ? 'unsolvable' : 'solved');
      if (solution.status !== 'solved') continue;
      const cost = expect.closeTo(optimal ? (least as number) : solution.cost);
      expect(validatePlan(domain, problem, solution.plan), `seed ${seed}`).toMatchObject({ valid: true, cost });
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(30);
});

/** Each pigeon needs a hole of its own, which no relaxation sees. */
const HOLES = `(:predicates (pigeon ?p) (free ?h) (housed ?p) (gold))
  (:action house :parameters (?p ?h) :precondition (and (pigeon ?p) (free ?h) (not (housed ?p)))
    :effect (and (housed ?p) (not (free ?h))))`;
const pigeons = (
  count: number,
  holes: number,
  more = '',
) => `(:objects ${[...names('p', count), ...names('h', holes)].join(' ')})
  (:init ${names('p', count)
    .map((it) => `(pigeon ${it})`)
    .join('')} ${names('h', holes)
    .map((it) => `(free ${it})`)
    .join('')})
  (:goal (and (forall (?p) (imply (pigeon ?p) (housed ?p))) ${more}))`;

test('says which goals cannot be reached, or that every state was searched', () => {
  expect(solved(HOLES, pigeons(2, 2, '(gold)'))).toMatchObject({ status: 'unsolvable', unreachable: ['(gold)'] });
  expect(solved(HOLES, pigeons(2, 0))).toMatchObject({ unreachable: ['(housed p0)', '(housed p1)'] });
  expect(solved(HOLES, pigeons(7, 6))).toMatchObject({ status: 'unsolvable', unreachable: [] });
});

test('a limit is never reported as unsolvable', () => {
  let polls = 0;
  const job = { shouldStop: () => ++polls > 5, report: () => {} };
  const limits = {
    states: { maxStates: 500 },
    memory: { maxBytes: 300_000 },
    stopped: { job },
    depth: { depthLimit: 2 },
  };
  for (const [limit, options] of Object.entries(limits)) {
    expect(solved(HOLES, pigeons(14, 13), options)).toMatchObject({ status: 'limit', limit });
  }
});

test('names the action that explodes', () => {
  const domain = `(:predicates (p ?a) (done)) (:action small :parameters (?a) :effect (p ?a))
    (:action huge :parameters (?a ?b ?c ?d ?e ?f) :effect (done))`;
  const solution = solved(domain, `(:objects ${names('o', 40).join(' ')}) (:init) (:goal (done))`, { maxBytes: 1e7 });
  expect(solution).toMatchObject({ limit: 'size', message: expect.stringContaining('the action huge') });
});

const MINE = `(:predicates (cart)) (:functions (gold) (fatigue) (hours))
  (:action dig :effect (and (increase (gold) 1) (increase (fatigue) 1) (increase (hours) (+ 1 (fatigue)))))
  (:action rest :effect (and (assign (fatigue) 0) (increase (hours) 1.5)))`;
const mine = (gold: number, metric: string) =>
  `(:init (= (gold) 0) (= (fatigue) 0) (= (hours) 10)) (:goal (>= (gold) ${gold})) ${metric}`;

test('costs that depend on the state are minimised', () => {
  const solution = solved(MINE, mine(4, '(:metric minimize (* 2 (hours)))'), { optimal: true });
  expect(solution).toMatchObject({ cost: 35 });
  expect(solution.status === 'solved' && solution.plan.map(callText).join('')).toBe('(dig)(dig)(rest)(dig)(dig)');
});

test.each([
  'minimize (* (hours) (gold))',
  'minimize (fatigue)',
  'maximize (gold)',
  'minimize (- (hours) (* 9 (gold)))',
])('the metric %s gets its true value, but no promise of the best', (metric) => {
  expect(solved(MINE, mine(3, `(:metric ${metric})`)).status).toBe('solved');
  expect(solved(MINE, mine(3, `(:metric ${metric})`), { optimal: true }).status).toBe('unsupported');
});

test('a far numeric goal is no plateau', () => {
  expect(solved(MINE, mine(300, ''), { maxStates: 3000 })).toMatchObject({ status: 'solved', cost: 300 });
});

test.each<SolveOptions>([{ heuristic: 'ff' }, { algorithm: 'greedy' }, { weight: 2 }, { algorithm: 'breadth-first' }])(
  'refuses to call %o optimal',
  (options) => {
    expect(solved(MINE, mine(2, '(:metric minimize (hours))'), { ...options, optimal: true }).status).toBe(
      'unsupported',
    );
  },
);

test.each([
  ['(* (f) (total-time))', 4],
  ['(/ (f) (total-time))', 4],
  ['(+ (f) (unset))', null],
])('the metric %s is reported as the validator reports it', (metric, cost) => {
  const domain = '(:predicates (p)) (:functions (f) (unset)) (:action a :effect (and (p) (increase (f) 3)))';
  expect(solved(domain, `(:init (= (f) 1)) (:goal (p)) (:metric minimize ${metric})`)).toMatchObject({ cost });
});

test.each(['forall', 'exists'])('one huge %s stops at the memory limit', (quantifier) => {
  const domain = '(:predicates (p ?a)) (:action set :parameters (?a) :effect (p ?a))';
  const goal = `(${quantifier} (?a ?b ?c ?d ?e ?f) (or (p ?a) (p ?b) (p ?c) (p ?d) (p ?e) (p ?f)))`;
  const solution = solved(domain, `(:objects ${names('o', 60).join(' ')}) (:goal ${goal})`, { maxBytes: 1e6 });
  expect(solution).toMatchObject({ status: 'limit', limit: 'size' });
});
