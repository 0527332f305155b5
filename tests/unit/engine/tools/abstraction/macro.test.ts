import { expect, test } from 'vitest';
import { Interpreter } from '../../../../../src-main/engine/pddl/interpreter/interpreter';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { printCondition, printDomain, printEffect } from '../../../../../src-main/engine/pddl/printing/print';
import { readDomain } from '../../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../../src-main/engine/pddl/reading/read-problem';
import { substituteCall } from '../../../../../src-main/engine/pddl/substitute';
import { macroOf, macroText } from '../../../../../src-main/engine/tools/macros/macro';
import { stateText } from '../../../support/brute-force';
import { Dice } from '../../../support/dice';
import { soundModel, textOf } from '../../../support/pddl-text';
import { randomTask } from '../../../support/random-task';

const rovers = soundModel(readDomain(textOf('resources/examples/rovers/level-1.pddl'), 'level-1.pddl'));

function written(...path: string[]) {
  const macro = macroOf(rovers, [], path.map(callFromText));
  if (!macro) return undefined;
  const { name, precondition, effect } = macro.action;
  return [name, macro.steps.map(callText).join(' '), printCondition(precondition), printEffect(effect)];
}

test("makes the paper's two macros", () => {
  expect(written('(take-image rover1 objective1 waypoint3)', '(move rover1 waypoint3 waypoint4)')).toEqual([
    'take-image-then-move',
    '(take-image ?r ?o ?w) (move ?r ?w ?to)',
    '(and (at ?r ?w) (visible ?o ?w) (connected ?w ?to))',
    '(and (taken-image ?o) (not (at ?r ?w)) (at ?r ?to) (been-at ?r ?to))',
  ]);
  expect(written('(take-sample rover1 sample2 waypoint3)', '(take-image rover1 objective1 waypoint3)')).toEqual([
    'take-sample-then-take-image',
    '(take-sample ?r ?s ?w) (take-image ?r ?o ?w)',
    '(and (at ?r ?w) (is-in ?s ?w) (empty ?r) (visible ?o ?w))',
    '(and (not (is-in ?s ?w)) (not (empty ?r)) (carry ?r ?s) (taken-image ?o))',
  ]);
});

test('does not ask for what an earlier step supplies', () => {
  expect(written('(move r a b)', '(move r b c)')?.slice(2)).toEqual([
    '(and (at ?r ?from) (connected ?from ?to) (connected ?to ?to2))',
    '(and (not (at ?r ?from)) (been-at ?r ?to) (not (at ?r ?to)) (at ?r ?to2) (been-at ?r ?to2))',
  ]);
});

test('adds the inequalities that the steps need', () => {
  const precondition = written('(take-sample r1 s1 w)', '(take-sample r2 s2 w)')?.[2];
  expect(precondition).toContain('(not (= ?s ?s2))');
  expect(precondition).toContain('(not (= ?r ?r2))');
});

test('parameters of unrelated types get an inequality only where an object has both types', () => {
  const text = `(define (domain d) (:types a b) (:predicates (free ?x) (done))
    (:action take :parameters (?x - a) :effect (not (free ?x)))
    (:action use :parameters (?y - b) :precondition (free ?y) :effect (done)))`;
  const domain = soundModel(readDomain(text, 'd.pddl'));
  const needs = (...types: string[]) => {
    const macro = macroOf(domain, [{ name: 'o', types }], ['(take p)', '(use q)'].map(callFromText));
    return macro && printCondition(macro.action.precondition);
  };
  expect(needs('a')).toBe('(free ?y)');
  expect(needs('a', 'b')).toBe('(and (free ?y) (not (= ?x ?y)))');
});

test('makes none of steps that can never follow each other', () => {
  expect(written('(take-sample r s1 w)', '(take-sample r s2 w)')).toBeUndefined();
});

test('prints a macro as an action', () => {
  const macro = macroOf(rovers, [], ['(take-image r o a)', '(move r a b)'].map(callFromText));
  expect(macro && macroText(macro)).toMatch(/^\(:action take-image-then-move\n {2}:parameters .*\?to\)\)\)$/s);
});

test('every macro does exactly what its steps do, also when parameters coincide', () => {
  const seen = { macros: 0, runs: 0, coinciding: 0, refusals: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const { domain, problem } = randomTask(seed);
    const dice = new Dice(seed);
    const plain = new Interpreter(domain, problem);
    const states = [plain.state(problem)];
    const path = [];
    for (let step = 0; step < 5; step++) {
      const call = dice.pick(plain.applicableActions(states[step]));
      const outcome = call && plain.apply(states[step], call);
      if (!outcome?.applicable) break;
      path.push(call);
      states.push(outcome.state);
    }
    const macro = path.length >= 2 && macroOf(domain, problem.objects, path.slice(0, 2 + dice.below(2)));
    if (!macro) continue;
    seen.macros++;
    const printed = printDomain({ ...domain, actions: [macro.action] });
    const composed = new Interpreter(soundModel(readDomain(printed, 'macro.pddl')), problem);
    const { name, parameters } = macro.action;
    for (const state of states) {
      for (const binding of plain.bindings(state, parameters, { kind: 'and', parts: [] }).slice(0, 30)) {
        let end: typeof state | undefined = state;
        for (const step of macro.steps) {
          const outcome: ReturnType<Interpreter['apply']> | undefined =
            end && plain.apply(end, substituteCall(step, binding));
          end = outcome?.applicable ? outcome.state : undefined;
        }
        const terms = parameters.map((parameter) => binding.get(parameter.name) as string);
        const outcome = composed.apply(state, { name, terms });
        const found = outcome.applicable ? [stateText(outcome.state), outcome.state.totalCost] : undefined;
        expect(found, `seed ${seed}`).toEqual(end && [stateText(end), end.totalCost]);
        if (!end) seen.refusals++;
        else seen[new Set(terms).size < terms.length ? 'coinciding' : 'runs']++;
      }
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
}, 60_000);

test.each([
  ['a guarded delete', '(when (< (bribe) 1) (not (open)))', '(open)'],
  ['a guarded add', '(when (< (bribe) 1) (seen))', '(not (seen))'],
  ['a guarded update', '(when (< (bribe) 1) (increase (steps) 1))', '(< (steps) 1)'],
  ['a derived fact', '(seen)', '(not (cheap))'],
  ['either of two opposites', '(seen)', '(or (< (bribe) 1) (not (< (bribe) 1)))'],
  ['not both of two opposites', '(seen)', '(not (and (< (bribe) 1) (not (< (bribe) 1))))'],
])('a macro agrees with its steps where %s reads a number without a value', (_, effect, needed) => {
  const text = `(define (domain d) (:requirements :adl :numeric-fluents :derived-predicates)
    (:predicates (open) (seen) (cheap) (inside)) (:functions (bribe) (steps))
    (:derived (cheap) (and (seen) (< (bribe) 1)))
    (:action knock :effect ${effect}) (:action enter :precondition ${needed} :effect (inside)))`;
  const domain = soundModel(readDomain(text, 'd.pddl'));
  const start = '(define (problem p) (:domain d) (:init (open) (= (steps) 0)) (:goal (inside)))';
  const problem = soundModel(readProblem(start, 'p.pddl', domain));
  const steps = ['(knock)', '(enter)'].map(callFromText);
  const plain = new Interpreter(domain, problem);
  const first = plain.apply(plain.state(problem), steps[0]);
  const stepsRun = first.applicable && plain.apply(first.state, steps[1]).applicable;
  const macro = macroOf(domain, [], steps);
  const composed = macro && new Interpreter({ ...domain, actions: [macro.action] }, problem);
  const macroRuns = composed?.apply(composed.state(problem), { name: macro?.action.name ?? '', terms: [] }).applicable;
  // PDDL cannot ask whether a comparison fails, so steps that run only because one does make no macro.
  expect(macroRuns).toBe(stepsRun ? undefined : false);
});
