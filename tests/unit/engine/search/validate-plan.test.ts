import { expect, test } from 'vitest';
import { readCalls } from '../../../../src-main/engine/pddl/reading/read-calls';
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

test('a comparison with an undefined side is false', () => {
  expect(verdictOf('(rest nori)').valid).toBe(true);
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
