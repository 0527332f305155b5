import { describe, expect, test } from 'vitest';
import { readCalls } from '../../../../src-main/engine/pddl/reading/read-calls';
import { readPlan } from '../../../../src-main/engine/pddl/reading/read-plan';
import { solve } from '../../../../src-main/engine/search/solve';
import { validatePlan } from '../../../../src-main/engine/search/validate-plan';
import { competitionTasks, IPC, soundModel, taskOf, textOf } from '../../support/pddl-text';

const DOMAIN = `(define (domain mine) (:types dwarf cave)
  (:predicates (in ?d - dwarf ?c - cave) (lit ?c - cave))
  (:functions (gold ?d - dwarf) (total-cost))
  (:action walk :parameters (?d - dwarf ?from ?to - cave)
    :precondition (and (in ?d ?from) (lit ?to))
    :effect (and (in ?d ?to) (not (in ?d ?from)) (increase (total-cost) 0.1)))
  (:action light :parameters (?c - cave) :effect (lit ?c))
  (:action dig :parameters (?d - dwarf) :effect (and (increase (gold ?d) 1) (scale-up (gold ?d) (gold ?d))))
  (:action rest :parameters (?d - dwarf) :precondition (not (> (gold ?d) 0)) :effect ()))`;

function verdictOf(plan: string, goal = '(and)', metric = '(:metric minimize (total-cost))') {
  const { domain, problem } = taskOf(
    DOMAIN,
    `(define (problem p) (:domain mine) (:objects ori nori - dwarf top deep - cave)
      (:init (in ori top) (lit top) (= (gold ori) 3)) (:goal ${goal}) ${metric})`,
  );
  return validatePlan(domain, problem, soundModel(readCalls(plan, 'plan')));
}

test('a valid plan costs its metric, or its length without one', () => {
  const plan = '(walk ori top top) (light deep) (walk ori top deep) (walk ori deep deep)';
  expect(verdictOf(plan, '(in ori deep)')).toEqual({ valid: true, steps: 4, cost: 0.3 });
  expect(verdictOf(plan, '(in ori deep)', '')).toMatchObject({ cost: 4 });
  expect(verdictOf(plan, '(and)', '(:metric minimize (* 2 (total-time)))')).toMatchObject({ cost: 8 });
});

test('updates apply in written order, with values from the state before', () => {
  expect(verdictOf('(dig ori)', '(= (gold ori) 12)').valid).toBe(true);
});

test('a comparison with an undefined side fails, and so does its negation', () => {
  expect(verdictOf('(rest nori)').valid).toBe(false);
  expect(verdictOf('', '(forall (?d - dwarf) (not (< (gold ?d) 0)))').unmet).toEqual(['(not (< (gold nori) 0))']);
  expect(verdictOf('', '(= (gold nori) (gold nori))').valid).toBe(false);
});

test.each([
  ['(walk ori deep deep)', 'precondition', '(in ori deep), (lit deep) do not hold'],
  ['(dig nori)', 'undefined-number', '(increase (gold nori) 1)'],
  ['(wlak ori top top)', 'unknown-action', 'did you mean "walk"?'],
  ['(light)', 'wrong-arity', 'takes 1 argument, not 0'],
  ['(light depe)', 'unknown-object', 'did you mean "deep"?'],
  ['(light ori)', 'wrong-type', '"ori" has type dwarf'],
])('%s is an invalid step', (action, reason, cause) => {
  const message = expect.stringContaining(cause);
  expect(verdictOf(`(light top) ${action}`)).toMatchObject({ valid: false, step: 2, action, reason, message });
});

test('unmet goals are named by their objects', () => {
  const goal = '(and (in ori top) (forall (?c - cave) (lit ?c)))';
  expect(verdictOf('', goal)).toMatchObject({ valid: false, reason: 'goal', unmet: ['(lit deep)'] });
});

describe('the gate', () => {
  const gate = (file: string) => textOf('tests/fixtures/plan-cases', file);
  const task = (problem = 'problem.pddl') => taskOf(gate('domain.pddl'), gate(problem));
  const verdict = (plan: string, { domain, problem } = task()) =>
    validatePlan(domain, problem, soundModel(readPlan(gate(`${plan}.plan`), plan)));

  test('a step cannot use what another achieves at the same time', () => {
    const message = 'step 2, (enter), cannot run at the same time as (unlock): (unlocked) does not hold';
    expect(verdict('same-time')).toMatchObject({ valid: false, reason: 'precondition', message });
  });

  test('a time may stand apart from its colon', () => {
    expect(verdict('spaced')).toEqual({ valid: true, steps: 2, cost: 2 });
  });

  test('neither the validator nor the planner sneaks past a bribe without a value', () => {
    expect(verdict('negated-undefined')).toMatchObject({ valid: false, unmet: ['(not (< (bribe) 1))'] });
    const { domain, problem } = task();
    const actions = domain.actions.filter(({ name }) => name === 'sneak');
    expect(solve({ ...domain, actions }, problem).status).toBe('unsolvable');
  });

  test('a metric without a value has none', () => {
    const unmeasured = task('undefined-metric.pddl');
    expect(verdict('plain', unmeasured)).toEqual({ valid: true, steps: 2, cost: null });
    expect(solve(unmeasured.domain, unmeasured.problem)).toMatchObject({ status: 'solved', cost: null });
  });

  test('two updates that do not commute get a warning', () => {
    const warnings = [{ step: 1, message: expect.stringMatching(/\(coins\).*do not commute/) }];
    expect(verdict('two-assigns')).toEqual({ valid: true, steps: 1, cost: 1, warnings });
  });
});

describe('steps at one time', () => {
  const { domain, problem } = taskOf(
    `(define (domain inn) (:types guest dog)
      (:predicates (up ?x) (open) (quiet)) (:functions (purse ?g - guest) (till))
      (:derived (quiet) (forall (?g - guest) (not (up ?g))))
      (:action rise :parameters (?x) :effect (up ?x))
      (:action lie :parameters (?x) :effect (not (up ?x)))
      (:action doze :precondition (quiet) :effect ())
      (:action peek :parameters (?x) :effect (when (up ?x) (open)))
      (:action tip :parameters (?g - guest) :effect (increase (till) (purse ?g)))
      (:action count :precondition (>= (till) 0) :effect ())
      (:action copy :parameters (?a ?b - guest) :effect (and (assign (purse ?a) 1) (increase (purse ?b) 1)))
      (:action rob :effect (assign (till) 0)))`,
    `(define (problem p) (:domain inn) (:objects al bo - guest rex - dog)
      (:init (= (till) 0) (= (purse al) 1) (= (purse bo) 2)) (:goal (and)))`,
  );
  const verdict = (plan: string) => validatePlan(domain, problem, soundModel(readPlan(plan, 'plan')));

  test.each([
    ['(rise al)', '(lie bo)', undefined],
    ['(rise al)', '(rise al)', undefined],
    ['(rise al)', '(lie al)', 'interference'],
    ['(doze)', '(rise al)', 'interference'],
    ['(doze)', '(rise rex)', undefined],
    ['(peek al)', '(rise al)', 'interference'],
    ['(peek al)', '(rise bo)', undefined],
    ['(tip al)', '(tip bo)', undefined],
    ['(tip al)', '(count)', 'interference'],
    ['(tip al)', '(rob)', 'interference'],
    ['(tip al)', '(copy al bo)', 'interference'],
  ])('%s and %s give the fault %s in either order', (first, second, reason) => {
    expect(verdict(`1: ${first}\n1.0: ${second}`).reason).toBe(reason);
    expect(verdict(`1: ${second} ${first}`).reason).toBe(reason);
    expect(verdict(`1: ${first}\n2: ${second}`).valid).toBe(true);
  });

  test('updates clash where two parameters name one object', () => {
    expect(verdict('(copy al bo)').warnings).toBeUndefined();
    expect(verdict('(copy al bo) (copy al al) (copy bo bo)').warnings).toMatchObject([{ step: 2 }]);
  });
});

const tasks = competitionTasks();
test.skipIf(tasks.length === 0)(
  'the plans in ../shared/ipc are valid at their recorded cost (skipped without it)',
  () => {
    for (const task of tasks) {
      if (!task.plan) continue;
      const { domain, problem } = taskOf(textOf(IPC, task.domain), textOf(IPC, task.problem));
      const plan = soundModel(readCalls(textOf(IPC, task.plan.file), task.plan.file));
      expect(validatePlan(domain, problem, plan), task.problem).toMatchObject({ valid: true, cost: task.plan.cost });
      expect(validatePlan(domain, problem, plan.slice(0, -1)).valid, task.problem).toBe(false);
    }
  },
);
